"""Friction Engine, as the table knows it."""

from oddtable.core.game import Game
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.play import (
    acting,
    ending,
    hindering,
    improvising,
    making,
    quarrels,
    reactions,
    resolving,
    struggle,
    weights,
)
from oddtable.games.friction.sheet import Hero
from oddtable.games.friction.sheet_file import HeroFile
from oddtable.games.friction.state import Board, Plan
from oddtable.games.friction.views import board as view
from oddtable.games.friction.views import odds as forecasts
from oddtable.games.friction.views import odds as matchups
from oddtable.games.friction.views import player as prompts

GAME = Game(
    name="friction",
    package="oddtable.games.friction",
    title="Friction Engine",
    tagline="Everyone pulls together, until it pays not to.",
    credit="Friction Engine is by David Melhart (200 Word RPG Challenge 2017, CC BY 4.0). "
    "This table restates its rules and adds rulings, and is unofficial.",
    paces_scenes=True,
    rules=Rules,
    sheet=Hero,
    sheet_file=HeroFile,
    plan=Plan,
    board=Board,
    commands=(
        *(making.MakeCharacter, making.RemakeCharacter),
        *(struggle.RollStruggle, struggle.TakeResource, struggle.RaiseStruggle),
        *(weights.SetWeights, improvising.FundScene),
        *(improvising.Improvise, improvising.NoBut, improvising.PressOn),
        *(acting.Act, acting.Spend, acting.TickDone, acting.SkipPlayer, hindering.Hinder),
        *(resolving.BeginScene, resolving.ResolveScene, resolving.CallOffScene, resolving.CorrectScene),
        *(quarrels.PickQuarrel, quarrels.AnswerQuarrel, quarrels.DropQuarrel),
        *(ending.EndAdventure, ending.NextAdventure),
    ),
    events=(
        making.CharacterRemade,
        *(struggle.StruggleRolled, struggle.LateDieOwed, struggle.ResourceTaken, struggle.StruggleRaised),
        *(weights.WeightsMoved, improvising.SceneImprovised, improvising.StoryTurned),
        *(acting.Acted, acting.Spent, acting.Ticked, acting.Skipped),
        *(hindering.Hindered, hindering.HinderSealed, hindering.HinderJudged),
        *(resolving.SceneBegan, resolving.SceneResolved, resolving.SceneCalledOff),
        *(resolving.WeightCorrected, resolving.CountCorrected),
        *(quarrels.QuarrelPicked, quarrels.QuarrelSettled, quarrels.QuarrelDropped),
        *(ending.AdventureEnded, ending.AdventureRenewed),
    ),
    questions=(
        forecasts.OpeningOdds,
        forecasts.FundingCost,
        forecasts.AdventureOdds,
        forecasts.ProposeWeights,
        matchups.ChallengeOdds,
    ),
    react=reactions.react,
    show=view.show,
    prompt=prompts.prompt,
    waiting=view.waiting,
    scene_may_open=lambda state: state.board.phase == "under_way" and state.board.attempt is None,
)
