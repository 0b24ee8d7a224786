"""A description of every claim, taken from the classes themselves."""

from inspect import cleandoc

from msgspec import Struct, inspect

from wikirules.claims import CLAIM_TYPES, CONDITION, Claim


class ClaimType(Struct, frozen=True):
    """`fields` gives the values that each field takes. An optional field's name ends in `?`."""

    name: str
    meaning: str
    fields: dict[str, str]


def describe_claims() -> list[ClaimType]:
    common = _fields(Claim)
    return [ClaimType("*", cleandoc(Claim.__doc__ or ""), common)] + [
        ClaimType(
            name,
            cleandoc(kind.__doc__ or ""),
            {key: values for key, values in _fields(kind).items() if key not in common},
        )
        for name, kind in CLAIM_TYPES.items()
    ]


def _fields(kind: type[Claim]) -> dict[str, str]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return {
        field.name + "?" * (not field.required): f"{CONDITION.pattern}, joined by +"
        if field.name == "when"
        else _values(field.type)
        for field in info.fields
    }


def _values(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.UnionType):
        return _values(kind.types[0])
    if isinstance(kind, inspect.VarTupleType):
        return f"{_values(kind.item_type)}, joined by +"
    if isinstance(kind, inspect.LiteralType):
        return "|".join(map(str, kind.values))
    if isinstance(kind, inspect.StrType):
        return kind.pattern.strip("^$") if kind.pattern else "a name"
    return "yes|no" if isinstance(kind, inspect.BoolType) else "a number"
