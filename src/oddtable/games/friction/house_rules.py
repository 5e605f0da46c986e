"""Where Friction Engine's text leaves room, and tables may differ."""

from typing import Annotated, Literal

from msgspec import Meta, field

from oddtable.core.fields import labelled
from oddtable.core.house_rules import HouseRules
from oddtable.core.messages import N_, name_
from oddtable.core.values import Name

OneToThree = Annotated[int, Meta(ge=1, le=3)]
Names = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=20)]
# These defaults come from a factory, since msgspec cannot write a message into a schema.
POWERS = (name_("Melee"), name_("Marksmanship"), name_("Sorcery"), name_("Technology"))
INFLUENCES = (name_("Deception"), name_("Persuasion"), name_("Intimidation"))


class Rules(HouseRules):
    minimum_score: Annotated[
        int,
        labelled(
            N_("Minimum score"),
            N_("The fewest points that a new character's Power or Influence has."),
            ge=0,
            le=1,
        ),
    ] = 1
    secret_weight: Annotated[
        bool,
        labelled(
            N_("Secret weight"),
            N_("Players see no Weight or odds until a scene is resolved, nor the Struggle's total."),
        ),
    ] = False
    narration: Annotated[
        Literal["typed", "spoken"],
        labelled(
            N_("Narration"),
            N_("Whether saying a deed aloud is enough for a roll, or it must be typed."),
            {"typed": N_("typed"), "spoken": N_("spoken")},
        ),
    ] = "spoken"
    rolls_per_scene: Annotated[
        OneToThree, labelled(N_("Rolls per scene"), N_("How many times each player rolls in a scene."))
    ] = 1
    hinders_per_scene: Annotated[
        int,
        labelled(
            N_("Hinders per scene"), N_("How many times each player may hinder in a scene."), ge=0, le=3
        ),
    ] = 1
    hinder_must_hurt: Annotated[
        bool,
        labelled(
            N_("Hinder must hurt"), N_("A player may hinder only when that makes the scene's outcome worse.")
        ),
    ] = False
    struggle_per_resource: Annotated[
        OneToThree,
        labelled(
            N_("Struggle per resource"), N_("How much the Struggle rises for each Resource that is taken.")
        ),
    ] = 1
    quarrel_resource: Annotated[
        bool,
        labelled(
            N_("Quarrel resource"), N_("Players in a quarrel may secretly stake Resource for more successes.")
        ),
    ] = True
    powers: Annotated[Names, labelled(N_("Powers"), N_("The Powers that players choose from."))] = field(
        default_factory=lambda: POWERS
    )
    influences: Annotated[
        Names, labelled(N_("Influences"), N_("The Influences that players choose from."))
    ] = field(default_factory=lambda: INFLUENCES)
