"""Where Friction Engine's text leaves room, and tables may differ."""

from typing import Annotated, Literal

from msgspec import Meta

from oddtable.core.house_rules import HouseRules
from oddtable.core.values import Name


class Rules(HouseRules):
    minimum_score: Annotated[
        int, Meta(ge=0, le=1, description="The fewest points that a new character's Power or Influence has.")
    ] = 1
    secret_weight: Annotated[
        bool,
        Meta(
            description="Players see no Weight or odds until a scene is resolved, nor the Struggle's total."
        ),
    ] = False
    narration: Annotated[
        Literal["typed", "spoken"],
        Meta(description="Whether players type what they do before a roll, or tick that they said it."),
    ] = "typed"
    rolls_per_scene: Annotated[
        int, Meta(ge=1, le=3, description="How many times each player rolls in a scene.")
    ] = 1
    hinders_per_scene: Annotated[
        int, Meta(ge=0, le=3, description="How many times each player may hinder in a scene.")
    ] = 1
    hinder_must_hurt: Annotated[
        bool, Meta(description="A player may hinder only when that makes the scene's outcome worse.")
    ] = False
    struggle_per_resource: Annotated[
        int, Meta(ge=1, le=3, description="How much the Struggle rises for each Resource that is taken.")
    ] = 1
    quarrel_resource: Annotated[
        bool, Meta(description="Players in a quarrel may secretly stake Resource for more successes.")
    ] = True
    powers: Annotated[
        tuple[Name, ...],
        Meta(min_length=1, max_length=20, description="The Powers that players choose from."),
    ] = ("Melee", "Marksmanship", "Sorcery", "Technology")
    influences: Annotated[
        tuple[Name, ...],
        Meta(min_length=1, max_length=20, description="The Influences that players choose from."),
    ] = ("Deception", "Persuasion", "Intimidation")
