"""Turns what people send and type into typed values, or names every fault in plain words."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as shapes

from oddtable.core.choices import as_declared
from oddtable.core.faults import FAULTS_NAMED, BrokenRule, Faults, FieldPath, dotted, label, located
from oddtable.core.messages import Message, _, any_of, ngettext
from oddtable.core.refusal import Refusal
from oddtable.core.terms import nearest_term, same_term, unknown_term

T = TypeVar("T")
UNREADABLE = (msgspec.ValidationError, UnicodeError)
HALF_CHARACTER = re.compile("[\ud800-\udfff]")
SWITCHES = {"on": True, "off": False, "yes": True, "no": False}
THIS = _("This")
UNKNOWN_FIELD = _("There is no field called “{typed}”.")
UNKNOWN_CHOICE = _("There is no choice called “{typed}”.")

shape_of: Callable[[Any], shapes.Type] = cache(shapes.type_info)


def read(data: object, kind: type[T], *, forgiving: bool = False, subject: str = THIS) -> T:
    """`data` as a `kind`. A forgiving read ignores case and spaces in terms, and takes "3" for 3."""
    try:
        return msgspec.convert(data, kind)
    except UNREADABLE:
        reader = Reader(forgiving=forgiving, subject=subject)
        value = reader.salvage(data, kind)
        if reader.faults or value is None:
            raise reader.refusal() from None
        return value


def read_json(text: bytes | str, kind: type[T]) -> T:
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(_("The request is not valid JSON in UTF-8.")) from None
    return read(data, kind, subject=_("The request"))


class Reader:
    """Walks data beside its type, noting each fault and carrying on with the likeliest meaning."""

    def __init__(self, *, forgiving: bool, subject: str = THIS) -> None:
        self.faults: list[Refusal] = []
        self._forgiving = forgiving
        self._subject = subject
        self._kind: Any = None

    def salvage(self, data: object, kind: type[T]) -> T | None:
        """What `data` most likely means, or None if its faults leave too little."""
        self._kind = kind
        tidied = self._tidy(data, shape_of(kind), ())
        try:
            return msgspec.convert(tidied, kind)
        except UNREADABLE as error:
            self.faults = self.faults or [
                Refusal(_("{subject} cannot be read: {cause}.", subject=self._subject, cause=str(error)))
            ]
            return None

    def refusal(self) -> Refusal:
        return Faults(self.faults)

    def _tidy(self, data: Any, shape: shapes.Type, path: FieldPath) -> Any:
        if len(self.faults) >= FAULTS_NAMED:
            return data
        match shape:
            case shapes.Metadata():
                return self._tidy(data, shape.type, path)
            case shapes.UnionType():
                return self._union(data, shape, path)
            case shapes.StructType() | shapes.DictType() if not isinstance(data, Mapping):
                self._broken(path, _("{field} must be a set of named fields."))
            case shapes.StructType():
                return self._struct(data, shape, path)
            case shapes.DictType():
                self._length(data, shape, path)
                keys = {key: self._tidy(key, shape.key_type, path) for key in islice(data, shape.max_length)}
                self._once_each(keys.values(), path)
                return {keys[key]: self._tidy(data[key], shape.value_type, (*path, key)) for key in keys}
            case shapes.CollectionType() if not isinstance(data, list | tuple):
                self._broken(path, _("{field} must be a list."))
            case shapes.CollectionType():
                self._length(data, shape, path)
                items = enumerate(data[: shape.max_length])
                return [self._tidy(item, shape.item_type, (*path, at)) for at, item in items]
            case shapes.LiteralType():
                return self._choice(data, as_declared(shape.values, self._kind), path)
            case shapes.EnumType():
                return self._choice(data, [member.value for member in shape.cls], path)
            case shapes.IntType() | shapes.FloatType():
                return self._number(data, shape, path)
            case shapes.BoolType():
                return self._switch(data, path)
            case shapes.StrType():
                self._text(data, shape, path)
        return data

    def _union(self, data: Any, shape: shapes.UnionType, path: FieldPath) -> Any:
        if data is None and shape.includes_none:
            return None
        options = [option for option in shape.types if not isinstance(option, shapes.NoneType)]
        tagged = {str(one.tag): one for one in options if isinstance(one, shapes.StructType) and one.tag}
        if not (tagged and isinstance(data, Mapping)):
            return self._tidy(data, options[0], path)
        tag = data.get("type")
        if not isinstance(tag, str):
            self._broken((*path, "type"), _("{field} must be given, as text."))
        elif tag in tagged:
            return self._struct(data, tagged[tag], path)
        else:
            self._fault((*path, "type"), unknown_term(tag, tagged, _("There is no type called “{typed}”.")))
        return data

    def _struct(self, data: Mapping[Any, Any], shape: shapes.StructType, path: FieldPath) -> Any:
        fields = {field.encode_name: field for field in shape.fields}
        tidied: dict[str, Any] = {shape.tag_field: shape.tag} if shape.tag_field else {}
        named = []
        for key, item in islice(data.items(), len(fields) + FAULTS_NAMED + 1):
            if key != shape.tag_field and (name := self._term(str(key), fields, path, UNKNOWN_FIELD)):
                named.append(name)
                tidied[name] = self._tidy(item, fields[name].type, (*path, name))
        self._once_each(named, path)
        for name, field in fields.items():
            if field.required and name not in tidied:
                self._broken((*path, name), _("{field} must be given."))
        return tidied

    def _term(self, typed: str, terms: Collection[str], path: FieldPath, unknown: Message) -> str | None:
        if typed in terms:
            return typed
        if self._forgiving and (term := same_term(typed, terms)):
            return term
        fault = unknown_term(typed, terms, unknown)
        self._fault(path, located(label(path, self._subject), fault) if path else fault)
        return nearest_term(typed, terms)

    def _choice(self, data: Any, choices: Collection[Any], path: FieldPath) -> Any:
        by_text = {str(choice): choice for choice in choices}
        if isinstance(data, str) and (self._forgiving or all(isinstance(one, str) for one in choices)):
            return by_text.get(self._term(data, by_text, path, UNKNOWN_CHOICE) or "", data)
        if isinstance(data, bool) or not isinstance(data, int) or data not in choices:
            self._broken(path, _("{field} must be {choices}.", choices=any_of(by_text)))
        return data

    def _scalar(self, data: Any, kind: type, path: FieldPath, rule: Message) -> Any:
        typed = data.strip().removeprefix("+") if self._forgiving and isinstance(data, str) else data
        try:
            return msgspec.convert(typed, kind, strict=not self._forgiving)
        except UNREADABLE:
            self._broken(path, rule)
            return data

    def _switch(self, data: Any, path: FieldPath) -> Any:
        word = same_term(data, SWITCHES) if self._forgiving and isinstance(data, str) else None
        if word:
            return SWITCHES[word]
        return self._scalar(data, bool, path, _("{field} must be true or false."))

    def _number(self, data: Any, shape: shapes.IntType | shapes.FloatType, path: FieldPath) -> Any:
        if isinstance(shape, shapes.IntType):
            number = self._scalar(data, int, path, _("{field} must be a whole number."))
        else:
            number = self._scalar(data, float, path, _("{field} must be a number."))
        if isinstance(number, int | float):
            if shape.ge is not None and number < shape.ge:
                self._broken(path, _("{field} must be at least {least:,}.", least=int(shape.ge)))
            if shape.le is not None and number > shape.le:
                self._broken(path, _("{field} must be at most {most:,}.", most=int(shape.le)))
        return number

    def _text(self, data: Any, shape: shapes.StrType, path: FieldPath) -> None:
        if not isinstance(data, str):
            self._broken(path, _("{field} must be text."))
        elif HALF_CHARACTER.search(data):
            self._broken(path, _("{field} must be UTF-8 text, with no broken character."))
        elif shape.pattern and not re.search(shape.pattern, data):
            mismatch = _("{field} must match {pattern}.", pattern=shape.pattern)
            self._broken(path, mismatch if data.strip() else _("{field} must not be left empty."))
        else:
            self._length(data, shape, path)

    def _length(
        self,
        data: Collection[Any],
        shape: shapes.StrType | shapes.CollectionType | shapes.DictType,
        path: FieldPath,
    ) -> None:
        size = _characters if isinstance(shape, shapes.StrType) else _entries
        if shape.min_length is not None and len(data) < shape.min_length:
            self._broken(path, _("{field} must have at least {least}.", least=size(shape.min_length)))
        if shape.max_length is not None and len(data) > shape.max_length:
            most = size(shape.max_length)
            self._broken(
                path, _("{field} must have at most {most}, not {given:,}.", most=most, given=len(data))
            )

    def _once_each(self, names: Collection[Any], path: FieldPath) -> None:
        seen = set()
        for name in names:
            if name in seen:
                self._broken((*path, name), _("{field} must be given only once."))
            seen.add(name)

    def _broken(self, path: FieldPath, rule: Message) -> None:
        self.faults.append(BrokenRule(path, self._subject, rule))

    def _fault(self, path: FieldPath, message: str) -> None:
        self.faults.append(Refusal(message, dotted(path)))


def _characters(count: int) -> Message:
    return ngettext("{count:,} character", "{count:,} characters", count)


def _entries(count: int) -> Message:
    return ngettext("{count:,} entry", "{count:,} entries", count)
