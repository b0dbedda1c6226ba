"""HTML pages that load nothing from outside, and print well."""

from pathlib import Path

_TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, *, title: str, **values: object) -> bytes:
    """`template` extends `base.html`. Every value is escaped."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    pages = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template(template).render(title=title, **values).encode(errors="replace")
