"""Frankengame, as the table knows it."""

from oddtable.core.foes import PlanRewritten
from oddtable.core.game import Game
from oddtable.core.values import find
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.play import (
    calling,
    claims,
    healing,
    making,
    pot,
    proposals,
    reactions,
    rolling,
    rounds,
    slips,
    withdrawing,
)
from oddtable.games.frankengame.sheet import Frank
from oddtable.games.frankengame.sheet_file import FrankFile
from oddtable.games.frankengame.state import Board, Plan
from oddtable.games.frankengame.views import board as view
from oddtable.games.frankengame.views import odds as questions
from oddtable.games.frankengame.views import player as prompts

GAME = Game(
    name="frankengame",
    package="oddtable.games.frankengame",
    title="Frankengame",
    tagline="Monsters stitched together from each other’s ideas.",
    credit="Frankengame was written in 24 hours, by an author who is not known. This table is unofficial.",
    rules=Rules,
    sheet=Frank,
    sheet_file=FrankFile,
    plan=Plan,
    with_foes=Plan.with_foes,
    board=Board,
    commands=(
        *(making.ChooseStats, making.RollHealth, making.NameFrank, making.ScrapDraft, making.WriteBackground),
        *(slips.WriteSlips, slips.RewriteSlip, slips.JudgeSlip, slips.ApproveSlips),
        *(pot.OpenPot, pot.DrawSlip),
        *(calling.CallTest, calling.CallSuggested, claims.ClaimTrait, claims.RefuseTrait),
        *(proposals.ProposeTest, proposals.ConfirmTest, proposals.DropProposal),
        *(rolling.Defend, rolling.RollTest, rolling.CancelTest),
        *(rounds.EndTurn, rounds.EndRound, healing.Heal),
    ),
    events=(
        *(making.StatsChosen, making.HealthRolled, making.DraftEnded, making.BackgroundWritten),
        *(slips.SlipsWritten, slips.SlipRewritten, slips.SlipJudged, slips.SlipsApproved, slips.SlipForced),
        *(pot.PotOpened, pot.SlipDrawn),
        *(calling.MinionMade, calling.FoeRevealed, calling.TestCalled),
        *(claims.TraitClaimed, claims.TraitRefused),
        *(proposals.TestProposed, withdrawing.ProposalDropped),
        *(rolling.TestChanged, rolling.Defended, rolling.TestRolled, rolling.TestCancelled),
        *(rounds.TurnEnded, rounds.RoundBegan, rounds.StageSet, rounds.SteppedOn),
        *(healing.Healed, healing.VillainSized),
        PlanRewritten,
    ),
    questions=(questions.CallOdds, questions.SuggestionOdds, questions.ProposalOdds, questions.FightOdds),
    react=reactions.react,
    show=view.show,
    prompt=prompts.prompt,
    waiting=view.waiting,
    making=lambda state, seat: find(state.board.drafts, seat.id) is not None,
)
