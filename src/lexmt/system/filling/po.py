"""Filling a PO or POT file. A filled entry gets the flag `fuzzy`."""

import re
from collections.abc import Iterator, Sequence

import polib

from lexmt.errors import InputError
from lexmt.io.catalogues import po
from lexmt.io.catalogues.plurals import declared, plurals_of
from lexmt.io.catalogues.po import FLAGS, Statement
from lexmt.io.source import Source
from lexmt.languages import Pair
from lexmt.system.filling.messages import Message, edited, line_end_of, refuse_other_languages

Edit = tuple[int, int, str]
_FORMAT_FLAG = re.compile(r"(?!no-|impossible-)(?:possible-)?(.+)-format")


class PoDraft:
    def __init__(self, source: Source, content: bytes, pair: Pair) -> None:
        self._source, self._file, self._pair = source, po.read_po(source, content), pair
        self._header, entries = self._file.catalogue
        self._language = po.named_language(self._header.get("language", ""))
        refuse_other_languages(
            source, [None, self._language or po.installed_language(source.path)], pair
        )
        sizes = [len(one.msgstr_plural) for one in entries if any(one.msgstr_plural.values())]
        self._plurals = plurals_of(
            self._header.get("plural-forms", ""), pair.target, max(sizes, default=None)
        )
        self._end = line_end_of(self._file.text)
        rows = zip(entries, self._file.statements, strict=True)
        self._empty = [(entry, statements) for entry, statements in rows if self._messages(entry)]
        self.wanted = [list(self._messages(entry).values()) for entry, _ in self._empty]

    def _messages(self, entry: polib.POEntry) -> dict[int, Message]:
        """For each form that is empty."""
        formats = tuple(found[1] for found in map(_FORMAT_FLAG.fullmatch, entry.flags) if found)
        if not entry.msgstr_plural:
            return {} if entry.msgstr or not entry.msgid else {0: Message(entry.msgid, formats)}
        return {
            form: Message(self._plurals.source_for(form, entry.msgid, entry.msgid_plural), formats)
            for form in range(self._plurals.size)
            if not entry.msgstr_plural.get(form)
        }

    def filled(self, texts: Sequence[Sequence[str] | None]) -> bytes:
        edits: list[Edit] = []
        for (entry, statements), translations in zip(self._empty, texts, strict=True):
            if translations:
                forms = dict(zip(self._messages(entry), translations, strict=True))
                edits += [
                    *self._marked(entry, statements),
                    self._translated(entry, statements, forms),
                ]
        text, charset = self._file.text, self._file.charset
        try:
            return edited(text, [*self._completed_header(charset), *edits]).encode(
                charset, "surrogateescape"
            )
        except UnicodeEncodeError:  # its charset lacks a letter
            self._refuse_escaped_bytes()
            return edited(text, [*self._completed_header("utf-8"), *edits]).encode(
                "utf-8", "surrogateescape"
            )

    def _refuse_escaped_bytes(self) -> None:
        if escape := re.search(r"(?<!\\)\\(?:[23][0-7]{2}|x[89a-fA-F]\w)", self._file.text):
            raise InputError(
                f"{self._source.path}: the translations need UTF-8, and its escape {escape[0]} is in "
                f"{self._file.charset}. Convert it first, with `msgconv -t UTF-8`."
            )

    def _marked(self, entry: polib.POEntry, statements: list[Statement]) -> Iterator[Edit]:
        """gettext may heed only the last line of flags."""
        flags = [one for one in statements if one.keyword == FLAGS]
        if not flags:
            yield statements[0].start, statements[0].start, f"#, fuzzy{self._end}"
        elif not entry.fuzzy:
            yield flags[-1].start, flags[-1].stop, f"#, fuzzy, {flags[-1].text}".rstrip(", ")

    def _translated(
        self, entry: polib.POEntry, statements: list[Statement], forms: dict[int, str]
    ) -> Edit:
        """The forms that have a translation keep their own text, and empty ones beyond the language's go."""
        old = [one for one in statements if one.keyword.startswith("msgstr")]
        lines = {one.keyword: self._file.text[one.start : one.stop] for one in old if one.text}
        for form, text in forms.items():
            keyword = f"msgstr[{form}]" if entry.msgstr_plural else "msgstr"
            lines[keyword] = self._statement(keyword, text)
        return old[0].start, old[-1].stop, self._end.join(lines[key] for key in sorted(lines))

    def _statement(self, keyword: str, text: str) -> str:
        """A text of several lines has a string for each."""
        lines = re.findall(r"[^\n]*\n|[^\n]+", text)
        strings = (f'"{polib.escape(line)}"' for line in [""] * (len(lines) > 1) + lines)
        return f"{keyword} {self._end.join(strings)}"

    def _completed_header(self, charset: str) -> Iterator[Edit]:
        """With the language, the charset and the plural forms, where it lacks them, as a template does."""
        header, fields = self._header, {}
        if not self._language:
            fields["Language"] = self._pair.target
        if not po.names_charset(header.get("content-type", ""), charset):
            fields["Content-Type"] = f"text/plain; charset={charset.upper()}"
        needs_plurals = "plural-forms" in header or any(
            one.msgstr_plural for one in self._file.catalogue.entries
        )
        if needs_plurals and not declared(header.get("plural-forms", "")):
            fields["Plural-Forms"] = str(self._plurals)
        if not self._file.header:
            text = "".join(f"{name}: {value}\n" for name, value in fields.items())
            yield 0, 0, self._end.join(['msgid ""', self._statement("msgstr", text), "", ""])
        elif fields:
            old = self._file.header[-1]
            yield old.start, old.stop, self._with_fields(old, fields)

    def _with_fields(self, header: Statement, fields: dict[str, str]) -> str:
        """The other fields keep their layout, if each of these has a line of its own or is not there."""
        written, text = self._file.text[header.start : header.stop], polib.unescape(header.text)
        whole = not text or text.endswith("\n")
        text += "" if whole else "\n"
        for name, value in fields.items():
            line = f"{name}: {value}\n"
            text, there = re.subn(rf"(?im)^{name}:.*\n", line, text)
            written, alone = re.subn(rf'(?im)^"{name}:[^"\\]*\\n"', f'"{line[:-1]}\\\\n"', written)
            whole &= there == alone
            if not there:
                text, written = text + line, f'{written}{self._end}"{polib.escape(line)}"'
        return written if whole else self._statement("msgstr", text)
