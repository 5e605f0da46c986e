"""FREAKS!, as the table knows it."""

from oddtable.core.foes import PlanRewritten
from oddtable.core.game import Game
from oddtable.core.values import find
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.play import (
    assets,
    calling,
    campaign,
    damage,
    declaring,
    making,
    reactions,
    rolling,
    stones,
)
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.sheet_file import FreakFile
from oddtable.games.freaks.state import Board, Plan
from oddtable.games.freaks.views import board as view
from oddtable.games.freaks.views import odds as questions
from oddtable.games.freaks.views import player as prompts
from oddtable.games.freaks.views import suggestions

GAME = Game(
    name="freaks",
    package="oddtable.games.freaks",
    title="FREAKS!",
    tagline="Monsters, torn between their nature and their better selves.",
    credit="FREAKS! is a game from a forum post whose author is not known. This table is unofficial.",
    gm_title="Judge",
    rules=Rules,
    sheet=Freak,
    sheet_file=FreakFile,
    plan=Plan,
    with_foes=Plan.with_foes,
    board=Board,
    commands=(
        *(making.DescribeFreak, making.RankTraits, making.NameSkills, making.ChooseAssets),
        *(calling.CallAction, calling.CancelAction, rolling.RollAction),
        *(declaring.Declare, declaring.TakeBack, declaring.RefuseAsset),
        *(damage.DamageSkill, damage.HealSkill, stones.GiveStone, stones.TakeStone),
        *(assets.UseAsset, assets.StealPossession, assets.ReturnPossession, assets.NoteContact),
        *(campaign.StartSession, campaign.RaiseSkill, campaign.RaiseAsset),
        *(campaign.AddSkill, campaign.AddAsset),
    ),
    events=(
        *(making.Drafted, making.DraftEnded, calling.ActionCalled, calling.ActionCancelled),
        *(declaring.Declared, declaring.DeclarationReopened, rolling.ActionRolled),
        *(damage.DamageSet, stones.StonesMoved),
        *(assets.AssetUsed, assets.PossessionMoved, assets.ContactNoted),
        *(campaign.SessionStarted, campaign.StageCleared),
        *(campaign.SkillRaised, campaign.AssetRaised, campaign.SkillAdded, campaign.AssetAdded),
        PlanRewritten,
    ),
    questions=(questions.ActionOdds, suggestions.CueOdds),
    react=reactions.react,
    show=view.show,
    prompt=prompts.prompt,
    waiting=view.waiting,
    making=lambda state, seat: find(state.board.drafts, seat.id) is not None,
)
