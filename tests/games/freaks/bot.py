"""What the contract suite needs to play FREAKS!."""

import msgspec

from oddtable.games.freaks.rules import DIFFICULTIES, KINDS, TRAITS, damage_kept


def moves(table, random):
    """Commands that are likely to be legal now, as (player, command)."""
    for seat in (table.gm, *table.players):
        prompt = seat.prompt
        answer = prompt and ANSWERS.get(prompt.__struct_config__.tag)
        for command in answer(prompt, table, random) if answer else ():
            # Answers are offered several times, or the Judge's many tools would crowd them out.
            yield from [(seat, command)] * 4
    state = table.state
    for action in state.board.pending:
        for side in action.sides:
            for asset in side.assets[:1]:
                yield table.gm, _of("refuse_asset", side.character, action=action.id, asset=asset)
            if side.assets:
                yield table.gm, _of("allow_assets", side.character, action=action.id)
    for request in state.board.requests:
        yield random.choice([table.gm, *table.players]), {"type": "drop_request", "request": request.id}
    if random.random() < 0.3:
        yield table.gm, {"type": "end_session"}
    yield table.gm, {"type": "start_session", "number": state.board.session + 1}
    for freak in (one for one in state.cast if one.seat and one.sheet.monstrous):
        yield (
            table.gm,
            _of("tempt", freak.id, quality=random.choice(freak.sheet.monstrous), wants=table.word()),
        )
        for contact in (one for one in freak.sheet.assets if one.owed):
            yield table.gm, _of("call_in_favour", freak.id, contact=contact.name, wants=table.word())
    for character in random.sample(state.cast, min(3, len(state.cast))):
        yield table.gm, _call(character, state, table, random)
    if state.cast:
        tools = list(_tools(random.choice(state.cast), table, random))
        yield from ((table.gm, command) for command in random.sample(tools, 2))


def _of(command, character, **fields):
    return {"type": command, "character": character, **fields}


def _make(prompt, table, random):
    word = table.word
    if prompt.step == "monster":
        qualities = {"monstrous": [word()], "redeeming": [word(), word()]}
        yield {"type": "describe_freak", "name": word(), "monster": word(), **qualities}
    elif prompt.step == "traits":
        primary, minor = random.sample(list(TRAITS), 2)
        yield {"type": "rank_traits", "primary": primary, "minor": minor}
    elif prompt.step == "assets":
        assets = [{"name": word(), "kind": random.choice(list(KINDS)), "rank": rank} for rank in prompt.slots]
        yield {"type": "choose_assets", "assets": assets}
    else:
        ranks = list(prompt.slots)
        save = ranks.pop(random.randrange(len(ranks)))
        skills = {rank: [word() for _ in range(ranks.count(rank))] for rank in ranks}
        yield {"type": "name_skills", "trait": prompt.step, "save": save, "skills": skills}


def _act(prompt, table, random):
    chosen = {
        "assets": [one.name for one in prompt.assets for _ in range(one.uses_left) if random.random() < 0.3],
        "stone": random.choice(["", *(quality for quality, _ in prompt.qualities)]),
    }
    if prompt.may_roll:
        yield {"type": "roll_action", "action": prompt.action, **chosen}
    for skill in prompt.other_skills[:1]:
        yield _of("change_skill", prompt.character, action=prompt.action, skill=skill.name)
    if not prompt.declared:
        yield _of("declare", prompt.character, action=prompt.action, **chosen)


def _think_again(prompt, table, random):
    if random.random() < 0.2:
        yield _of("take_back", prompt.take_back.character, action=prompt.take_back.action)


def _wait(prompt, table, random):
    if (assets := prompt.sheet.usable_assets()) and random.random() < 0.1:
        yield _of("use_asset", prompt.character, asset=random.choice(assets).name)
    if prompt.sheet.qualities and random.random() < 0.1:
        yield {"type": "claim_stone", "quality": random.choice(prompt.sheet.qualities)}
    if random.random() < 0.1:
        skill = random.choice(["", *(one.name for one in prompt.sheet.skills)])
        against = random.choice([None, *(one for one, _ in prompt.present if one != prompt.character)])
        yield {"type": "propose_action", "skill": skill, "against": against, "purpose": table.word()}


def _choose(prompt, table, random):
    yield {"type": random.choice(["give_in", "resist"]), "request": prompt.temptation.id}


def _answer(prompt, table, random):
    for asked in prompt.asked:
        if asked.rulings:
            yield msgspec.to_builtins(random.choice(asked.rulings).call, enc_hook=str)
        elif not asked.obstacle:
            yield {"type": "grant_claim", "request": asked.request.id}


ANSWERS = {
    "make": _make,
    "action": _act,
    "ready": _think_again,
    "wings": _wait,
    "tempted": _choose,
    "judge": _answer,
}


def _call(character, state, table, random):
    def skill(one):
        return random.choice(["", *TRAITS, *(skill.name for skill in one.sheet.skills)])

    call = _of("call_action", character.id, skill=skill(character), purpose=table.word())
    call["roll"] = not character.seat and random.random() < 0.5
    call["any_skill"] = random.choice([None, *TRAITS])
    if character.hidden:
        call["assets"] = [asset.name for asset in character.sheet.usable_assets()[:1]]
    if random.random() < 0.5:
        other = random.choice(state.cast)
        return call | {"against": other.id, "against_skill": skill(other), "fight": random.random() < 0.5}
    return call | {"difficulty": random.choice(list(DIFFICULTIES)), "harmless": random.random() < 0.2}


def _tools(character, table, random):
    sheet, who = character.sheet, character.id
    yield _of("add_skill", who, name=table.word(), trait=random.choice(list(TRAITS)))
    yield _of("add_asset", who, name=table.word(), kind=random.choice(list(KINDS)))
    if sheet.skills:
        skill = random.choice(sheet.skills).name
        yield _of("damage_skill", who, skill=skill, points=random.randint(1, 6))
        yield _of("heal_skill", who, points=random.choice([None, 1]))
        yield _of("raise_skill", who, skill=skill)
    for asset in random.sample(sheet.assets, min(2, len(sheet.assets))):
        yield _of(random.choice(["raise_asset", "use_asset"]), who, asset=asset.name)
        if asset.kind == "contact":
            yield _of("note_contact", who, contact=asset.name, text=table.word())
        if asset.kind == "possession":
            yield _of("return_possession" if asset.stolen else "steal_possession", who, asset=asset.name)
    for quality in sheet.monstrous[:1] + sheet.redeeming[:1]:
        yield _of(random.choice(["give_stone", "give_stone", "take_stone"]), who, quality=quality)


def questions(table, random):
    """Questions that any seat might try, about hidden characters too."""
    yield {"type": "cue_odds", "cue": random.randrange(3)}
    for character in table.state.cast:
        yield _of("action_odds", character.id, skill="mind", against=random.choice(table.state.cast).id)


def secrets(state):
    """The game's own secret texts, each with the players' seats that may see it."""
    hidden = {part.name for one in state.cast if one.hidden for part in one.sheet.skills + one.sheet.assets}
    # A hidden copy has the skills and assets of its original, which may be in plain sight.
    shown = {
        part.name for one in state.cast if not one.hidden for part in one.sheet.skills + one.sheet.assets
    }
    return [
        *((note.text, ()) for note in state.board.contact_notes),
        *((name, ()) for name in hidden - shown),
    ]


def check(state):
    """The sums that must always hold."""
    for character in state.cast:
        sheet = character.sheet
        assert min(sheet.black_stones, sheet.white_stones) >= 0
        assert all(0 <= asset.used <= asset.uses for asset in sheet.assets)
        assert all(0 <= skill.damage == damage_kept(skill.rank, skill.damage) for skill in sheet.skills)
    sides = [side for action in state.board.pending for side in action.sides]
    assert len({side.character for side in sides}) == len(sides)
    for side in sides:
        sheet = state.character(side.character).sheet
        assert all(side.assets.count(name) <= sheet.choose_asset(name).uses_left for name in side.assets)
        assert not side.stone or sheet.stones(sheet.colour_of(sheet.choose_quality(side.stone)))
    assert all(one.kind == "contact" for each in state.cast for one in each.sheet.assets if one.owed)
    assert {one.character for one in state.board.requests} <= {one.id for one in state.cast if one.seat}
    assert not any(state.character_of(draft.id) for draft in state.board.drafts)
