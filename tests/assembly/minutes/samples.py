"""One invented sitting, in each format that minutes come in."""

import json
import re
from xml.sax.saxutils import escape

from pledgetool import read_sessions
from pledgetool.assembly.records.canonical import Layout, edited

TITLE = "令和５年第２回青葉市議会定例会会議録（第１号）\n令和５年６月９日（金曜日）"
TURNS = [
    ("議長（高瀬正雄君）", "これより会議を開きます。\n　議案第１号を議題といたします。"),
    ("３番（青木一郎君）", "みどりの会を代表して、議案第１号に反対します。"),
    ("市長（森田　恵君）", "御意見は、今後の参考といたします。"),
    (
        "議長（高瀬正雄君）",
        "起立多数であります。よって、本案は可決されました。\n　本日は散会します。",
    ),
]
NAMING = ("青葉市議会", "令和5年第2回定例会", "2023-06-09", "本会議")


def printed(title=TITLE, turns=TURNS):
    return "\n".join([title, *(f"○{speaker}　{text}" for speaker, text in turns)]) + "\n"


def records(turns=TURNS, **fields):
    naming = dict(zip(("assembly", "session", "date", "meeting"), NAMING, strict=True))
    return [naming | {"speaker": speaker, "text": text} | fields for speaker, text in turns]


def jsonl(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def ntcir_sitting(title="令和五年第二回定例会会議録", date="2023/6/9", turns=TURNS, place="青葉市"):
    proceeding = [{"Speaker": speaker, "Utterance": text} for speaker, text in turns]
    return {"Date": date, "Prefecture": place, "ProceedingTitle": title, "Proceeding": proceeding}


def ntcir(*sittings):
    return json.dumps(sittings or [ntcir_sitting()], ensure_ascii=False, indent=1)


def kaigiroku():
    bodies = [TITLE, *(f'◆{speaker}　<span lang="ja">{text}</span>' for speaker, text in TURNS)]
    minutes = [{"minute_id": n, "body": f"<pre>{body}\n</pre>"} for n, body in enumerate(bodies, 1)]
    return json.dumps({"tenant_minutes": minutes})


def dbsearch(voice="page-text__text", number="page-text__number"):
    speeches = "".join(
        f'<p class="{voice}">\n\t<span class="{number}">{n}: </span>\n\t◯{speaker}　'
        + text.replace("\n", "<br />\n")
        + "<br /></p>"
        for n, (speaker, text) in enumerate(TURNS, 1)
    )
    return (
        "<!DOCTYPE html><title>閲覧 | 青葉市議会会議録</title>"
        "<script>var a = '○議長（某君）'</script>"
        '<p class="view__title">令和５年第２回定例会（第１日）　本文</p>'
        f'<p class="view__date">開催日: <time>2023-06-09</time></p>{speeches}'
    )


MEETING = {
    "issueID": "A1",
    "session": 200,
    "nameOfHouse": "参議院",
    "nameOfMeeting": "本会議",
    "date": "2019-10-04",
}
SPEECHES = [
    {"speechID": f"A1_{n}", "speechOrder": n, "speaker": who, "speakerGroup": "緑", "speech": text}
    for n, (who, text) in enumerate(TURNS)
]


def diet_reply(by, first=1, last=4):
    if by == "meeting":
        hits = {"meetingRecord": [MEETING | {"speechRecord": SPEECHES}]}
        return {"numberOfRecords": 1, "startRecord": 1} | hits
    hits = [MEETING | speech for speech in SPEECHES[::-1][first - 1 : last]]
    return {"numberOfRecords": 4, "startRecord": first, "speechRecord": hits}


def diet_xml(by):
    def element(name, value):
        if isinstance(value, list):
            return "".join(element(name, each) for each in value)
        if isinstance(value, dict):
            return f"<{name}>{''.join(element(*item) for item in value.items())}</{name}>"
        return f"<{name}>{escape(str(value))}</{name}>"

    reply = diet_reply(by)
    records = [{"recordData": {f"{by}Record": hit}} for hit in reply.pop(f"{by}Record")]
    return element("data", reply | {"records": {"record": records}})


def sheet_entry(number, bill, title, **fields):
    answers = {"みどりの会": "反対", "みらい青葉": "賛成", "無（ひとり）": "賛成"}
    return {
        "ID": f"Q{number}",
        "Prefecture": "青葉市",
        "Meeting": "令和5年第2回定例会",
        "MeetingStartDate": "2023/6/1",
        "MeetingEndDate": "2023/6/9",
        "Proponent": "市長提出議案",
        "Bill": title,
        "BillNumber": bill,
        "SpeakerList": {"青木一郎": "みどりの会"},
        "ProsConsPartyListBinary": answers,
        "ProsConsPartyListTernary": dict.fromkeys(answers),
    } | fields


def pdf(pages):
    """A PDF with a line of Japanese text for each line of each page."""
    font = (
        "<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-H/DescendantFonts"
        "[<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/CIDSystemInfo"
        "<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>]>>"
    )
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    objects.append(font)
    for n, lines in enumerate(pages):
        shown = "".join(f"<{line.encode('utf-16-be').hex()}> Tj T* " for line in lines)
        content = f"BT /F 10 Tf 14 TL 40 800 Td {shown}ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {5 + 2 * n} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>",
            f"<</Length {len(content)}>>stream\n{content}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def save(folder, name, content):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def utterances(inputs, **options):
    """With their wraps and page furniture left out, and plain line ends."""
    found = [each for session in read_sessions(inputs, **options) for each in session.utterances]
    cuts = [[(*cut, "") for cut in (each.layout or Layout()).cuts] for each in found]
    texts = [re.sub("[\r\n]+", "\n", edited(u.text, c)) for u, c in zip(found, cuts, strict=True)]
    return [each._replace(text=text) for each, text in zip(found, texts, strict=True)]


def spoken(inputs, **options):
    return [(each.speaker, each.text) for each in utterances(inputs, **options) if each.speaker]


def sittings(inputs, **options):
    return list(dict.fromkeys(each[:4] for each in utterances(inputs, **options)))
