"""Prints an invented manifesto in many designs with Chromium, and sees how much comes back.

Usage: python tests/core/files/pdf_designs.py FOLDER [DESIGN...]
"""

import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from pledgetool import Host, ReadOptions
from pledgetool.core.files.sources import Source
from pledgetool.manifesto.text.sentences import read_sentences
from pledgetool.manifesto.text.units import is_body

# Titles; lead-in; and the parts of a sentence and of an item. ~ is a place for a hyphen.
WORDS = {
    "en": (
        "Contents|Harbours and Ferries|Schools|A Home for Everyone|Clean Water|Safer Streets",
        "The Harbour Party will:",
        "Families in the North Isles|Too many young people|Small firms|Nurses at St. Mary Hospital",
        " have waited since 2012| were pro~mised better by the Ministry of Works| pay 15% more",
        " for the infra~struc~ture that they need.|, and no~body has ans~wered for it.| than ever.",
        "build|fund|open|restore",
        " 40 clinics| six ferries for the Outer Skerries and the Sound of Mull| 2,500 homes",
        "| by 2030| with $300 million from the Island In~vest~ment Bank, to at least 2012 levels",
    ),
    "de": (
        "Inhalt|Häfen und Fähren|Schulen|Wohnen für alle|Sauberes Wasser|Sichere Straßen",
        "Wir werden:",
        "Viele Fa~mi~li~en|Kleine Be~trie~be|Die Pfle~ge~kräf~te der In~seln|Junge Leute",
        " warten seit dem 3. Oktober| hoffen im 21. Jahr~hun~dert| drängen z. B. in Nord~stadt",
        " auf Wohn- und Ar~beits~räu~me.| auf ca. 5 Mio. Euro der Lan~des~re~gie~rung.| auf Hilfe.",
        "vierzig|bis 2030 sechs|mit 300 Mio. Euro der In~ves~ti~tions~bank neue",
        " Kliniken| Fäh~ren für die äu~ße~ren In~seln und den Nord~sund| So~zi~al~woh~nun~gen",
        " bauen| finanzieren| in Be~trieb nehmen",
    ),
    "fr": (
        "Sommaire|Ports et bacs|Écoles|Un toit pour tous|Une eau propre|Des rues sûres",
        "Nous allons :",
        "Les familles des îles|Trop de jeunes|Les petites en~tre~prises|Les amis de M. Dupont",
        " attendent depuis 2012| ré~cla~ment au Conseil d’État| espèrent",
        " les équi~pe~ments pro~mis.| une réponse, que personne ne leur donne.| mieux.",
        "construire|financer|ouvrir",
        " 40 cliniques| six bacs pour les îles du Nord et le détroit| 2 500 lo~ge~ments",
        "| d’ici 2030| avec 300 millions d’euros de la Banque d’in~ves~tis~se~ment",
    ),
    "ja": (
        "目次|港と航路を守る|学校|すべての人に住まいを|きれいな水|安全なまち",
        "以下の政策を実行します。",
        "離島の家庭は|多くの若者は、|地域の中小企業や商店街は|長年働いてきた看護師は",
        "2012年から|国の約束を信じて十年以上も|物価が15％上がる中で",
        "必要な支援を待ち続けています。|声を上げてきましたが、答えはありません。|苦しんでいます。",
        "2030年までに|すべての島で|投資銀行の資金300億円を活用し、住民の意見を聞きながら",
        "診療所40か所|フェリー六隻と港湾施設|公営住宅",
        "を整備|の新設|を確保します",
    ),
}
PAGE = """@page{size:A5;margin:22mm 14mm;@top-left{content:"Harbour 2030";font-size:8pt}
    @bottom-center{content:counter(page);font-size:8pt}}
    body{font:10pt/1.35 sans-serif} nav{break-after:page} nav p{display:flex;margin:.3em 0}
    nav span{flex:1} td{padding:0 1em;text-align:right} td:first-child{text-align:left}
    table{break-inside:avoid} h2{break-after:avoid}"""
WIDE = "@page{size:A4 landscape}"
TICK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='10' height='10'%3E\
%3Cpath d='M0 5L4 9L10 0' fill='none' stroke='red'/%3E%3C/svg%3E"
VERTICAL = """html{writing-mode:vertical-rl} nav,table{writing-mode:horizontal-tb;width:110mm}
    @page{@top-left{writing-mode:horizontal-tb} @bottom-center{writing-mode:horizontal-tb}}"""
DESIGNS = {
    "discs": ("en", ""),
    "numbered": ("en", "main{columns:2;text-align:justify} ul{list-style:decimal}"),
    "ticks": ("en", WIDE + f'main{{columns:3}} ul{{list-style-image:url("{TICK}")}}'),
    "indents": ("en", "p{margin:0;text-indent:2em} li{list-style:none;margin:.4em 0}"),
    "double-spaced": ("en", "body{font:11pt/2 serif} h2{font-size:11pt} ul{list-style:'– '}"),
    "flush": ("en", "ul{padding:0;list-style:square inside} h2{text-transform:uppercase}"),
    "circles": (
        "en",
        """li{list-style:none;display:flex;gap:1em;margin:.6em 0;counter-increment:n;
        break-inside:avoid} ul{padding:0;counter-reset:n} li:before{content:counter(n);flex:none;
        width:1.5em;height:1.5em;border-radius:1em;background:#fc0;text-align:center}""",
    ),
    "cards": (
        "en",
        """ul{display:grid;grid-template-columns:1fr 1fr;gap:1em;padding:0}
        li{list-style:none;border:1px solid;padding:.8em;break-inside:avoid}""",
    ),
    "side-heads": (
        "en",
        "@page{size:A4} main{margin-left:13em} h2{float:left;margin:0 0 0 -9em;width:8em}",
    ),
    "pictures": (
        "en",
        """h2+p:before{content:'';float:right;width:45%;height:5em;background:#ccc}
        h2{letter-spacing:.2em} li{font-weight:bold} li::marker{content:'→ '}""",
    ),
    "german": ("de", "main{columns:2;text-align:justify} ul{list-style:square;padding:0 1em}"),
    "german-ragged": ("de", "body{font-family:serif;hyphens:none} ul{list-style:'> '}"),
    "french": ("fr", WIDE + "main{columns:4} ul{list-style:circle}"),
    "japanese": ("ja", "ul{list-style:'・'} p{text-indent:1em;text-align:justify}"),
    "japanese-columns": ("ja", "main{columns:2} ul{list-style:'● ' inside;padding:0}"),
    "vertical": ("ja", VERTICAL + "ul{list-style:'○' inside;padding:0}"),
    "vertical-tiers": ("ja", VERTICAL + "main{columns:2;column-gap:2em} ul{list-style:'■'}"),
}


def manifesto(language, seed):
    """The HTML, and each sentence or item with its lead-in."""
    titles, lead_in, *parts = WORDS[language]
    contents, *titles = titles.split("|")
    pick, space = random.Random(seed), " " * (language != "ja")

    def phrase(pools):
        return "".join(pick.choice(pool.split("|")) for pool in pools)

    html, wanted = [], []
    for title in titles:
        html.append(f"<h2>{title}</h2>")
        for _ in range(pick.randint(2, 3)):
            sentences = [phrase(parts[:3]) for _ in range(pick.randint(1, 5))]
            mark = f"<sup>{pick.randint(1, 12)}</sup>" * (pick.random() < 0.3)
            html.append(f"<p>{sentences[0]}{mark}{space}{space.join(sentences[1:])}</p>")
            wanted += [(sentence, None) for sentence in sentences]
        items = [phrase(parts[3:]) for _ in range(pick.randint(3, 8))]
        if seed % 2:
            items = [item[0].upper() + item[1:] for item in items]
        html.append(f"<p>{lead_in}</p><ul>{''.join(f'<li>{item}' for item in items)}</ul>")
        wanted += [(lead_in, None), *((item, lead_in) for item in items)]
    rows = (f"<tr><td>{title}<td>{pick.randint(1, 90)}<td>{pick.random():.1f}" for title in titles)
    entries = (f"<p><span>{title}</span>{2 * page + 2}</p>" for page, title in enumerate(titles))
    front = f"<meta charset=utf-8><html lang={language}><nav><h1>{contents}</h1>{''.join(entries)}"
    page = f"{front}</nav><main>{''.join(html)}</main><table>{''.join(rows)}</table>"
    return page.replace("~", "&shy;"), [(text.replace("~", ""), lead) for text, lead in wanted]


def compare(design, folder):
    """What is missing from the body's rows, what is there wrongly, and how many were wanted."""
    language, style = DESIGNS[design]
    html, wanted = manifesto(language, list(DESIGNS).index(design))
    page, pdf = folder / f"{design}.html", folder / f"{design}.pdf"
    if not pdf.exists():
        page.write_text(f"<!doctype html>{html}<style>{PAGE}{style}</style>", "utf-8")
        flags = ["--headless", "--no-sandbox", "--no-pdf-header-footer", f"--print-to-pdf={pdf}"]
        subprocess.run(["chromium", *flags, page], check=True, capture_output=True)
    rows = read_sentences([Source(pdf)], (), ReadOptions(), Host())
    got = Counter(
        (re.sub(r"\s", " ", one.text), one.lead_in) for one in rows if is_body(one.fields)
    )
    return Counter(wanted) - got, got - Counter(wanted), len(wanted)


if __name__ == "__main__":
    for design in sys.argv[2:] or DESIGNS:
        missing, extra, count = compare(design, Path(sys.argv[1]))
        print(f"{design}: {count - missing.total()} of {count}, and {extra.total()} wrong rows")
        for text, lead_in in list(extra)[:4]:
            print(f"    {text[:150]} | {lead_in}")
