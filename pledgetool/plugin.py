"""The public API for processors, readers, writers and commands. Stages have `pledgetool.stages`."""

from typing import TYPE_CHECKING

from pledgetool.core.lazy import lazy_names

if TYPE_CHECKING:
    from pledgetool.assembly.messages.fields import for_sheet as for_sheet
    from pledgetool.core.errors import InputError as InputError
    from pledgetool.core.errors import PledgetoolError as PledgetoolError
    from pledgetool.core.errors import UsageError as UsageError
    from pledgetool.core.errors import needs_extra as needs_extra
    from pledgetool.core.files import limits as limits
    from pledgetool.core.files.blocks import Block as Block
    from pledgetool.core.files.blocks import Unit as Unit
    from pledgetool.core.files.flat import defuse as defuse
    from pledgetool.core.files.flat import flatten as flatten
    from pledgetool.core.files.flat import restore_results as restore_results
    from pledgetool.core.files.markup import check_nesting as check_nesting
    from pledgetool.core.files.pdf import map_pdf_pages as map_pdf_pages
    from pledgetool.core.files.pdf import pdf_page_text as pdf_page_text
    from pledgetool.core.files.pdf import pdf_pages as pdf_pages
    from pledgetool.core.files.sources import Source as Source
    from pledgetool.core.files.values import plain_value as plain_value
    from pledgetool.core.hooks import Annotator as Annotator
    from pledgetool.core.hooks import ProcessorOptions as ProcessorOptions
    from pledgetool.core.hooks import Reader as Reader
    from pledgetool.core.hooks import Sentence as Sentence
    from pledgetool.core.hooks import Sheet as Sheet
    from pledgetool.core.hooks import TextProcessor as TextProcessor
    from pledgetool.core.hooks import Writer as Writer
    from pledgetool.core.hooks import hookimpl as hookimpl
    from pledgetool.core.odds import logistic as logistic
    from pledgetool.core.rows import Row as Row
    from pledgetool.inference.judging import Judgement as Judgement
    from pledgetool.inference.model import Model as Model
    from pledgetool.manifesto.codes import HEADING as HEADING
    from pledgetool.manifesto.codes import THEMES as THEMES
    from pledgetool.manifesto.codes import read_code as read_code
    from pledgetool.manifesto.scores.levels import SpecificityModel as SpecificityModel
    from pledgetool.manifesto.scores.themes import ThemeModel as ThemeModel
    from pledgetool.manifesto.text.asides import is_table_of_figures as is_table_of_figures
    from pledgetool.manifesto.text.asides import with_asides as with_asides
    from pledgetool.manifesto.text.fields import is_text_name as is_text_name
    from pledgetool.manifesto.text.furniture import RunningHeads as RunningHeads
    from pledgetool.manifesto.text.furniture import page_numbers_in as page_numbers_in
    from pledgetool.manifesto.text.furniture import printed_numbers as printed_numbers
    from pledgetool.manifesto.text.hyphens import Hyphens as Hyphens
    from pledgetool.manifesto.text.languages import likely_language as likely_language
    from pledgetool.manifesto.text.lists import settle_headings as settle_headings
    from pledgetool.manifesto.text.pages import paged_blocks as paged_blocks
    from pledgetool.manifesto.text.plain import text_blocks as text_blocks
    from pledgetool.manifesto.text.units import is_body as is_body
    from pledgetool.manifesto.text.writing import Writing as Writing
    from pledgetool.manifesto.text.writing import writing_of as writing_of

__getattr__, __dir__, __all__ = lazy_names(
    __name__,
    {
        "assembly.messages.fields": "for_sheet",
        "core.errors": "InputError PledgetoolError UsageError needs_extra",
        "core.files": "limits",
        "core.files.blocks": "Block Unit",
        "core.files.flat": "defuse flatten restore_results",
        "core.files.markup": "check_nesting",
        "core.files.pdf": "map_pdf_pages pdf_page_text pdf_pages",
        "core.files.sources": "Source",
        "core.files.values": "plain_value",
        "core.hooks": (
            "Annotator ProcessorOptions Reader Sentence Sheet TextProcessor Writer hookimpl"
        ),
        "core.odds": "logistic",
        "core.rows": "Row",
        "inference.judging": "Judgement",
        "inference.model": "Model",
        "manifesto.codes": "HEADING THEMES read_code",
        "manifesto.scores.levels": "SpecificityModel",
        "manifesto.scores.themes": "ThemeModel",
        "manifesto.text.fields": "is_text_name",
        "manifesto.text.hyphens": "Hyphens",
        "manifesto.text.asides": "is_table_of_figures with_asides",
        "manifesto.text.furniture": "RunningHeads page_numbers_in printed_numbers",
        "manifesto.text.languages": "likely_language",
        "manifesto.text.lists": "settle_headings",
        "manifesto.text.pages": "paged_blocks",
        "manifesto.text.plain": "text_blocks",
        "manifesto.text.writing": "Writing writing_of",
        "manifesto.text.units": "is_body",
    },
)
