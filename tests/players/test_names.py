# ruff: noqa: RUF001, E501 (look-alike letters are the subject, and escapes are long)
import unicodedata
from random import Random

import pytest
from django.core.exceptions import ImproperlyConfigured
from hypothesis import given, strategies

from config import environment
from mastermind.solver.bots import LEVELS
from players.names import check_blocked_words, clean_name, generate_name
from players.spelling import is_respelling
from rooms.projection import bot_name
from tests.support.clients import ok, refusal
from tests.support.server import mastermind

REAL_NAMES = {
    "Latin": ["O'Brien-Núñez", "Łukasz Żółć", "İpek Işık", "Þórður", "Ọláọ̀ṣẹ́", "Kaʻiulani", "Tłı̨̨́chǫ", "J. R."],
    "Vietnamese": ["Nguyễn Thị Phượng", "Đặng Hữu Lộc"],
    "Greek and Cyrillic": ["Ἀλκιβιάδης", "ᾯ ᾆσμα", "Андре́й", "Їжак", "Өлзийсайхан"],
    "Thai, Lao and Khmer": ["น้ำผึ้ง", "ปิ่นที่รัก", "สุทธิ์ศักดิ์", "ນ້ຳເຜິ້ງ", "ស្រីពេជ្រ", "ហ៊ុំ ស៊ីថា"],
    "Tibetan": ["བསྟན་འཛིན་རྒྱ་མཚོ", "དོན་གྲུབ", "བསྒྲུབས", "ཨོཾ་ཧཱུྃ", "སྒྲོལ་མ"],
    "Burmese": ["အောင်ဆန်းစုကြည်", "ကျော်မျိုးညွှန့်", "လျှို့ဝှက်", "သင်္ကြန်"],
    "India": ["श्रीकृष्ण", "फ़ूँक ज़ैदी", "क्\u200dष", "শ্রীকৃষ্ণ", "ਗੁਰਪ੍ਰੀਤ ਸਿੰਘ", "ஸ்ரீநிவாசன்", "లక్ష్మీ", "ಶ್ರೀಕಾಂತ್"],
    "more code points than characters": ["শ্রীকান্ত বন্দ্যোপাধ্যায়", "ศรีสุวรรณภูมิ์ ปิ่นที่รักษ์", "🇧🇷" * 24, "ọ̀" * 24],
    "Malayalam and Sinhala": ["കൃഷ്ണന്\u200d", "ශ්\u200dරී ප්\u200dරේම්"],
    "Arabic script": ["مُحَمَّد", "عَبْدُ ٱللَّٰه", "رَأَّس", "علی\u200cرضا", "ﷲ", "عائشہ\u200f"],
    "Hebrew": ["שִׁמְעוֹן", "הַשָּׁמַ֖יִם", "שָּׁ֑", "ייִדיש"],
    "East Asia": ["김민준", "ㅋㅋㅋ", "山田\u3000太郎", "葛\U000e0100城", "ｶﾞﾝﾀﾞﾑ", "𠮷田", "ᠮᠣᠩᠭᠣᠯ\u180eᠠ"],
    "others": ["ተስፋዬ", "ნინო", "Արամ", "ᏣᎳᎩ", "ᐃᓄᒃ", "ⵜⴰⵎⴰⵣⵉⵖⵜ", "މުޙައްމަދު", "ꦱꦸꦫꦺꦴ", "⠁⠃⠀⠉"],
    "emoji": ["👨\u200d👩\u200d👧\u200d👦", "👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈", "🇧🇷🇯🇵", "1\ufe0f\u20e3#\ufe0f\u20e3", "❤\ufe0f"],
    "Scotland's flag": ["🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"],
    "faces": ["( ͡° ͜ʖ ͡°)", "¯\\_(ツ)_/¯", "...", "7"],
    "near a reserved one": ["Abbot", "Easy", "Bot", "Perfect Botanist", "Not a deleted player", "Player"],
}  # fmt: skip
BLANKS = (
    "\u3164\uffa0\u115f\u1160\u2800\u17b4\u034f\u200b\u2060\ufe0f\u180e\ufffc\u0903\uffff\U000e0041\U0001d159"
)
BLOCKED = (
    "toad",
    " Newt ",
    "",
    "crème",
    "göt",
    "βάτραχος",
    "KİRPİ",
    "мой",
    "mail",
    "bum",
    "sea slug",
    "жаба",
    "蛙",
    "ばか",
    "กบ",
    "قرد",
    "कम",
    "🐸",
    "88",
)


@pytest.fixture
def blocked(settings):
    settings.BLOCKED_WORDS = BLOCKED


@pytest.mark.parametrize("script", REAL_NAMES)
def test_real_names_are_kept_as_typed(blocked, script):
    for name in REAL_NAMES[script]:
        for typed in (name, unicodedata.normalize("NFD", name)):
            assert clean_name(typed) == unicodedata.normalize("NFC", name)


@pytest.mark.parametrize(
    "name",
    ["কা" * 25, "🇧🇷" * 25, "a" + "\ufe0f" * 240, "\u1100" * 97, "क्" * 97, "🐸\u200d" * 97],
    ids=["syllables", "flags", "unseen padding", "joined jamo", "one conjunct", "one emoji"],
)
def test_a_name_that_is_too_long_to_see_or_to_store_is_refused(name):
    with pytest.raises(ValueError, match="may have 24 characters"):
        clean_name(name)


@pytest.mark.parametrize("blank", BLANKS, ids=ascii)
def test_a_name_that_looks_blank_is_refused(blank):
    for name in (blank, f"{blank} \u00a0{blank}\u0301"):
        with pytest.raises(ValueError, match="visible"):
            clean_name(name)


@pytest.mark.parametrize(
    "name",
    [
        "Z" + "\u030a" * 23,
        "A" + "\u030a" * 3,
        "Z\u0300\u0301\u0302\u0303",
        "Z" + "\u030a\u200d" * 8,
        "Z" + "\u030a\u034f" * 8,
        "ก" + "\u0e49" * 6,
        "ก\u0e34\u0e47\u0e48\u0e49\u0e4a",
        "ཀ" + "\u0f90\u0f92\u0f94" * 2,
        "a" + "\u20dd" * 4,
        "\u0489" * 5 + "a",
    ],
    ids=ascii,
)
def test_a_tower_of_marks_is_refused(name):
    with pytest.raises(ValueError, match="stack"):
        clean_name(name)


@pytest.mark.parametrize(
    "name",
    [
        *map(bot_name, LEVELS),
        *("Deleted player", "DELETED  PLAYER", "deletedplayer", "Deleted_player.", "[Deleted player]"),
        *(
            "DeIeted pIayer",
            "De1eted p|ayer",
            "Dеlеtеd рlауеr",
            "Délétéd plåyer",
            "Delete\u200bd\u3164player",
        ),
        *("Ｅａｓｙ ｂｏｔ", "𝐄𝐚𝐬𝐲 𝐛𝐨𝐭", "ᴇᴀꜱʏ ʙᴏᴛ", "ΕΑSΥ ΒΟΤ", "E a s y b 0 t", "🅴🅰🆂🆈 🅱🅾🆃"),
        *("Mediurn bot", "Perfect bøt", "Perfect bot 🤖"),
    ],
)
def test_nobody_passes_for_a_bot_or_a_deleted_player(name):
    with pytest.raises(ValueError, match="too like"):
        clean_name(name)


@pytest.mark.parametrize(
    "name",
    [
        *("toad", "Big TOAD", "toad99", "x_toad_x", "BigToad", "Toad's", "NEWT!", "t o a d", "Mr T.O.A.D."),
        *(
            "Tóäd",
            "tøad",
            "Crèmé",
            "cre\u0301\u0300me",
            "c r è m e",
            "GÖT",
            "g0\u0308t",
            "ΒΑΤΡΑΧΟΣ",
            "βάτραχος",
            "kirpi",
            "CRÈME",
            "t0@d",
            "n3w7",
            "MAlL",
            "tоаd",
            "ΤΟΑD",
            "ｔｏａｄ",
            "ᴛᴏᴀᴅ",
            "ⓣⓞⓐⓓ",
        ),
        *("to\u200bad", "big\u3164toad", "t\u0336o\u0336a\u0336d\u0336", "Sea  Slug", "sea-slug", "seaslug"),
        *(
            "ЖАБА",
            "жaбa",
            "大蛙王",
            "toad王",
            "おばかさん",
            "เจ้ากบน้อย",
            "قِرْد",
            "قـرد",
            "कम है",
            "a🐸b",
            "Otter 88",
        ),
    ],
)
def test_a_blocked_word_is_found_in_any_disguise(blocked, name):
    with pytest.raises(ValueError, match="not allowed"):
        clean_name(name)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Toadstool",
            "Newton",
            "NEWTON",
            "Ismail",
            "Sea Siug",
            "Burn",
            "Album",
            "Ma Il",
            "New T",
            "Sea",
            "s7oad",
            "I got this",
            "Gót",
            "g o t",
            "Creme",
            "Cremè",
            "мои",
        ),
        *("Жабан", "はか", "กบี่", "कमल", "काम", "कमी", "Born 1988", "Otter 704"),
    ],
)
def test_only_whole_words_are_blocked(blocked, name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("original", "respellings", "others"),
    [
        (
            "Rude Gull",
            ["RUDEGULL", "rude_gull!", "R.u.d.e GuII", "Rúdé Gull 2", "Rudе\u200b Gull🙂"],
            ["Rude", "Rude Gully", "Kind Gull"],
        ),
        ("T0@d", ["Toad", "t o 4 d"], ["Todd", "Road"]),
        ("Straße", ["STRASSE"], ["Strafe"]),
        ("大蛙王", ["大 蛙 王"], ["大王"]),
        ("Bob 🖕", ["bob🖕"], ["Bob", "Bob 🙂"]),
        ("Otter 88", ["otter88"], ["Otter", "Otter 12"]),
        ("...", [". . ."], ["7", "🙂"]),
    ],
)
def test_a_respelling_is_told_from_another_name(original, respellings, others):
    found = [name for name in (original, *respellings, *others) if is_respelling(name, original)]
    assert found == [original, *respellings]


@given(strategies.text(max_size=24))
def test_any_text_is_refused_or_settles(typed):
    try:
        name = clean_name(typed)
    except ValueError:
        return
    assert clean_name(name) == name


def test_drawn_names_hold_no_blocked_word(settings):
    chance = Random(1)
    words = {word.lower() for _ in range(300) for word in generate_name(chance).split()}
    for banned in ({"fox", "bold", "69"}, words):
        settings.BLOCKED_WORDS = tuple(banned)
        for _ in range(40):
            assert not banned & set(clean_name(generate_name(chance)).lower().split())


def test_the_api_refuses_a_blocked_name_and_keeps_one_that_is_stored(http, new_player, settings):
    toad = new_player("Toad")
    settings.BLOCKED_WORDS = BLOCKED
    for reply in (
        http.post("/api/v1/players", json={"name": "Newt"}),
        toad.request("PATCH", "/me", json={"name": "Newt"}),
    ):
        assert refusal(reply) == (400, "invalid_request")
        assert reply.json()["errors"][0]["pointer"] == "/name"
    assert ok(toad.request("GET", "/me"))["name"] == "Toad"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_file_is_read_as_any_editor_saves_it(tmp_path, monkeypatch, settings, encoding, newline):
    (tmp_path / "words").write_bytes(newline.join(["toad", "", "жаба\t", "newt"]).encode(encoding))
    monkeypatch.setenv("WORDS", str(tmp_path / "words"))
    settings.BLOCKED_WORDS = environment.file_lines("WORDS")
    for name in ("Toad", "Жаба", "Newt"):
        with pytest.raises(ValueError, match="not allowed"):
            clean_name(name)
    assert clean_name("Swift Otter") == "Swift Otter"


@pytest.mark.parametrize(
    "entry",
    [
        *("toad,newt,frog", "toad, newt", "toad;", "toad\t3", "toad|newt", "toad/newt", "蛙、亀", "蛙，亀"),
        *(
            "worm*",
            "*worm",
            "worm?",
            "worm%",
            "sea* slug",
            "^worm$",
            "/worm/",
            "w[o0]rm",
            "worm(s)",
            "w.*m",
            r"\bworm",
        ),
        *('"toad"', "“toad”", "toad newt frog worm slug snail leech", "---", "\u200b"),
    ],
)
def test_an_entry_that_cannot_work_is_named(settings, entry):
    settings.BLOCKED_WORDS = ("mail", "", entry)
    with pytest.raises(SystemExit) as stop:
        check_blocked_words()
    assert f"Line 3 of MASTERMIND_BLOCKED_WORDS_FILE, {entry!r}," in stop.value.code


@pytest.mark.parametrize(
    "entry", [*filter(None, BLOCKED), "a$$", "t*ad", "ma|l", "s.o.b.", "s&m", "l'eau", "100%", "toad\t"]
)
def test_an_entry_that_is_let_through_blocks_itself(settings, entry):
    settings.BLOCKED_WORDS = (entry,)
    check_blocked_words()
    with pytest.raises(ValueError, match="not allowed"):
        clean_name(entry)


def test_an_entry_that_cannot_work_stops_the_start_in_one_line(tmp_path):
    (tmp_path / "words").write_text("toad\nworm*\n")
    started = mastermind(
        "check", MASTERMIND_DATA_DIR=tmp_path, MASTERMIND_BLOCKED_WORDS_FILE=tmp_path / "words"
    )
    (line,) = started.stderr.splitlines()
    assert (started.returncode, "'worm*'" in line) == (1, True)


def test_a_file_that_cannot_be_read_stops_the_start_in_one_line(tmp_path):
    started = mastermind("check", MASTERMIND_DATA_DIR=tmp_path, MASTERMIND_BLOCKED_WORDS_FILE=tmp_path / "no")
    (line,) = started.stderr.splitlines()
    assert started.returncode == 1
    assert "MASTERMIND_BLOCKED_WORDS_FILE" in line


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("crème", "cp1252"), ("toad", "utf-16-le"), ("toad", "utf-16-be"), ("toad", "utf-32")],
)
def test_a_file_in_another_encoding_is_refused(tmp_path, monkeypatch, word, encoding):
    (tmp_path / "words").write_bytes(word.encode(encoding))
    monkeypatch.setenv("WORDS", str(tmp_path / "words"))
    with pytest.raises(ImproperlyConfigured, match="Save it as UTF-8"):
        environment.file_lines("WORDS")
