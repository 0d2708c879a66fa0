"""Reads a picture's parts."""

from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"


def layers(picture, name):
    return [group for group in ElementTree.fromstring(picture) if name in group.get("class", "").split()]


def words(picture):
    return [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]
