import pytest

from solver.formats import is_link, parse, write
from tests.solver.formats.examples import refused, typed

SMALL = typed("4 . .", ". . 2")
RANGE_PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/"


@pytest.mark.parametrize(
    "link",
    [
        "https://puzz.link/p?kurodoko/3/2/4j2",
        "http://pzv.jp/p.html?kurodoko/3/2/4j2",
        "https://puzz.link/p?kurodoko_edit/3/2/4j2/",
        "https://puzz.link/p?type=player&kurodoko/3/2/4j2",
        "sgtpuzzles:range:3x2:4d2",
        "sgtpuzzles:range:3x2%3A4d2",
        "http://www.kanpen.net/kurodoko.html?problem=2/3/4_._._/._._2_//",
        "http://www.kanpen.net/kurodoko.html?pzpr=3/2/4j2",
        "https://example.org/penpa-edit/?m=solve&p=https://puzz.link/p?kurodoko/3/2/4j2",
        "https://example.org/penpa-edit/#m=solve&p=https%3A%2F%2Fpuzz.link%2Fp%3Fkurodoko%2F3%2F2%2F4j2&a=1",
        *(
            f"{a}https://puzz.link/p?kurodoko/3/2/4j2{b}"
            for a, b in ["``", "<>", "**", "__", "“”", ("||", "||"), ("(", ").")]
        ),
        "https://puzz.link/p?kurodoko/3/2/4j2?!🙂",
        "`3x2:4d2`",
        "https://puzz.link/p?kurodoko%2F3%2F2%2F4j2=&utm_source=chat",
        "https://puzz.link/p?pzprv3/kurodoko/2/3/4_._._/._._2_/",
        "puzz.link/p?kurodoko/3/2/4j2",
        "kurodoko/3/2/4j2",
        "3x2:4d2",
        RANGE_PAGE + "range.html#3x2:4d2",
        RANGE_PAGE + "range.html#3x2%3A4d2",
    ],
)
def test_links_and_ids(link):
    assert is_link(link)
    assert parse(link) == SMALL


@pytest.mark.parametrize(
    "text",
    [
        "Try this one: https://puzz.link/p?kurodoko/3/2/4j2.",
        "[InternetShortcut]\r\nURL=https://puzz.link/p?kurodoko/3/2/4j2\r\n",
        "[today](https://puzz.link/p?kurodoko/3/2/4j2)",
        "Have you tried **https://puzz.link/p?kurodoko/3/2/4j2**?",
        "Stuck on 3x2:4d2, any hint?",
        "```\nhttps://puzz.link/p?kurodoko/3/2/4j2\n```",
        "> See https://puzz.link/p?kurodoko/3/2/4\n> j2\n\nBye",
        "Sunday's\n3x2:4d2\n",
        "https://search.example/url?sa=t&q=https%3A%2F%2Fpuzz.link%2Fp%3Fkurodoko%2F3%2F2%2F4j2&usg=1",
        "https://a.example/?url=https%3A%2F%2Fb.example%2Furl%3Fq%3Dhttps%253A%252F%252Fpuzz.link%252Fp%253Fkurodoko"
        "%252F3%252F2%252F4j2%26sa%3DD&data=05",
        "https://filter.example/v3/__https://puzz.link/p?kurodoko/3/2/4j2__;!!abc$",
        "https://a.example/?from=https%3A%2F%2Fb.example&u=https%3A%2F%2Fc.example%2Frange.html%233x2%3A4d2",
        "https://puzz.link/p?kurodoko/3/2/4j2&from=https://example.org/",
        "URL=https://puzz.link/p?kurodoko/3/2/4j2\nIconFile=https://puzz.link/favicon.ico",
        '<a href="https://a.example/?u=https%3A//puzz.link/p%3Fkurodoko/3/2/4j2&amp;x=1">3x2:4d2</a>',
    ],
)
def test_a_link_among_other_text(text):
    assert parse(text) == SMALL


@pytest.mark.parametrize("name", ["photo.jpg", "10x10.png", "C:\\9x9.txt", "kuromasu/2024/05/a.png", "-", "", "12:30"])
def test_a_file_name_is_no_link(name):
    assert not is_link(name)


def test_large_and_unknown_numbers():
    assert parse("https://puzz.link/p?kurodoko/4/1/f-10+100.") == typed("15 16 256 ?")
    assert write(typed("15 16 256 ?"), "puzzlink") == "https://puzz.link/p?kurodoko/4/1/f-10+100./"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("https://puzz.link/p?nurikabe/3/2/4j2", "'nurikabe', not Kuromasu"),
        ("https://puzz.link/p?sudoku", "'sudoku', not Kuromasu"),
        (RANGE_PAGE + "solo.html#3x3:a1", "'solo', not Kuromasu"),
        (RANGE_PAGE + "range.html", "no puzzle"),
        ("https://example.org/penpa-edit/#m=solve&p=abc", "Penpa"),
        ("https://example.org/puzzle.png", "never fetched"),
        ("https://puzz.link/p?kurodoko", "no size"),
        ("https://puzz.link/p?kurodoko/3/2/4j", "cut short"),
        ("https://puzz.link/p?kurodoko/3/2/4j22", "more cells"),
        ("https://puzz.link/p?kurodoko/3/2/4-z", "damaged"),
        ("https://puzz.link/p?kurodoko/3/2/0j2", "clue of 0"),
        ("https://puzz.link/p?kurodoko/0/2/", "no cells"),
        ("https://puzz.link/p?kurodoko/99999/99999/", "limit of 100 x 100"),
        ("3x2:4d2\n3x2:4d3", "2 links"),
        ("https://a.example/?q=https%3A%2F%2Fpuzz.link%2Fp%3Fnurikabe%2F3%2F2%2F4j2", "'nurikabe', not Kuromasu"),
        ("3x2:4c", "cut short"),
        ("3x2:4z", "more cells"),
        ("101x2:a", "limit of 100 x 100"),
        ("7x7#12345", "random seed"),
        ("7#12345", "random seed"),
        ("sgtpuzzles:range:7x7%23123", "random seed"),
        ("sgtpuzzles:solo:3x3:a1", "'solo', not Kuromasu"),
        ("https://puzz.link/p?kurodoko/v:/3/2/4j2", "variant rules"),
        ("pzprv3\nkurodoko\nv:\n1\n2\n2 .\n", "variant rules"),
        ("http://www.kanpen.net/hitori.html?problem=1/2/1_2_/", "'hitori', not Kuromasu"),
        ("http://www.kanpen.net/kurodoko.html?problem=2/3/4_._._/._.", "Kanpen"),
    ],
)
def test_refusals_name_their_cause(link, cause):
    with refused(cause):
        parse(link)
