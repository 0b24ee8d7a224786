"""Typed shorthands for lxml."""

from typing import cast

from lxml import etree

Element = etree._Element


def find_all(element: Element, path: str) -> list[Element]:
    return cast(list[Element], element.xpath(path))


def find(element: Element, path: str) -> Element | None:
    return next(iter(find_all(element, path)), None)


def with_class(name: str) -> str:
    return f"contains(concat(' ', normalize-space(@class), ' '), ' {name} ')"


def classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def text_of(element: Element | None) -> str:
    return "" if element is None else str(element.xpath("string()"))
