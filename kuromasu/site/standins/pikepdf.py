"""The part of pikepdf that writes a new PDF. Its objects are plain Python values until pypdf saves them."""

from typing import Any, BinaryIO

from pypdf import PdfWriter, generic


class _Named(type):
    def __getattr__(cls, name: str) -> Any:
        return cls(f"/{name}")


class Name(str, metaclass=_Named):
    pass


class Dictionary(dict[str, Any]):
    """An attribute or a keyword is a key without its slash."""

    def __init__(self, entries: dict[str, Any] | None = None, **named: Any) -> None:
        super().__init__((entries or {}) | {f"/{key}": value for key, value in named.items()})

    def __setattr__(self, key: str, value: Any) -> None:
        self[f"/{key}"] = value


class Stream(Dictionary):
    def __init__(self, data: bytes, **named: Any) -> None:
        super().__init__(None, **named)
        vars(self)["data"] = data


class _NewPdf:
    def __init__(self) -> None:
        self.pages: list[Dictionary] = []

    make_stream = Stream

    def make_indirect(self, value: Dictionary) -> Dictionary:
        """Every dictionary is saved as an indirect object anyway."""
        return value

    def save(self, file: BinaryIO, *, deterministic_id: bool, min_version: str) -> None:
        writer, references = PdfWriter(), dict[int, Any]()
        writer.pdf_header = f"%PDF-{min_version}"

        def converted(value: Any) -> Any:
            if isinstance(value, Dictionary):
                if id(value) not in references:
                    references[id(value)] = writer._add_object(with_entries(value))
                return references[id(value)]
            if isinstance(value, list):
                return generic.ArrayObject(map(converted, value))
            if isinstance(value, str):
                return (generic.NameObject if isinstance(value, Name) else generic.TextStringObject)(value)
            return (generic.FloatObject if isinstance(value, float) else generic.NumberObject)(value)

        def with_entries(value: Dictionary) -> Any:
            made: Any = generic.StreamObject() if isinstance(value, Stream) else generic.DictionaryObject()
            if isinstance(value, Stream):
                made.set_data(vars(value)["data"])
            made.update({generic.NameObject(key): converted(entry) for key, entry in value.items()})
            return made

        for page in self.pages:
            writer.add_blank_page(1, 1).update(with_entries(page))
        writer.write(file)


new = Pdf = _NewPdf
Object = Page = Dictionary
