"""Choose the decoder of a catalog entry. A type's modules are imported only when an entry has that type."""

from collections.abc import Sequence

from mondegreen.extraction.decoder import Decoder, Form
from mondegreen.normalization import ValueParser, ValueType


def build_decoder(value_type: ValueType | None, language: str, forms: Sequence[Form], is_closed: bool) -> Decoder:
    """Return the decoder for `value_type` and the listed `forms`. Settings that are not valid raise `UsageError`."""
    if value_type is None:
        from mondegreen.extraction.phrases import PhraseDecoder

        return PhraseDecoder(language, forms, is_closed)
    parser = ValueParser(value_type, language)
    if value_type.type == "name":
        from mondegreen.extraction.names import NameDecoder

        return NameDecoder(language, forms, is_closed)
    if value_type.type in ("code", "phone"):
        from mondegreen.extraction.code_formats import PatternFormat, PhoneFormat
        from mondegreen.extraction.codes import CodeDecoder

        is_code = value_type.type == "code"
        code_format = PatternFormat(value_type.pattern) if is_code else PhoneFormat(value_type, language)
        return CodeDecoder(code_format, language, forms, is_closed)
    from mondegreen.extraction.parsed import EmailDecoder, ParsedValueDecoder

    return (EmailDecoder if value_type.type == "email" else ParsedValueDecoder)(parser, language, forms, is_closed)
