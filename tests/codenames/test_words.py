import unicodedata
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rejilla import InputError
from rejilla.base.text import decode
from rejilla.codenames import common_words, read_word_list, read_words
from rejilla.codenames.words.hunspell import read_affixes
from tests.support import SAVED, as_json, need, workbook

WORDS = ["árbol", "caña", "pingüino"]
LISTS = {
    "lines": "árbol\ncaña\npingüino\n",
    "one-line": "árbol, caña, pingüino\n",
    "comments": "# Mis palabras\nárbol\ncaña\nárbol\npingüino\n",
    "hunspell": "3\nárbol/S\nca\xadña/GS\tpo:noun\npingüino\n",
    "frequencies": "caña 50\npingüino 7\nárbol 1234\n",
    "counts-first": "   50 caña\n    7 pingüino\n 1234 árbol\n",
    "thousands": "caña 950\npingüino 7\nárbol 1,234\n",
    "csv": "word,count\ncaña,50\npingüino,7\nárbol,1234\n",
    "unknown-header": "texto,veces\ncaña,50\npingüino,7\nárbol,1234\n",
    "spreadsheet": 'Mi lista;\nPalabra;Frecuencia\n"caña";0,5\n;\npingüino;0,07\nárbol;12,3\n',
    "total-row": "word,count\ncaña,50\npingüino,7\nárbol,1234\nTotal,1291\n",
    "blank-count": "word,count\npingüino,\ncaña,50\nárbol,1234\n",
    "ranks": "rank,word\n2,caña\n3,pingüino\n1,árbol\n",
    "rank-and-count": "1. árbol 1.234\n2. caña 50\n3. pingüino 7\n",
    "no-numbers": "palabra,tipo\nárbol,planta\ncaña,planta\npingüino,ave\n",
    "two-lines": "árbol, caña\npingüino\n",
    "last-has-no-count": "word,count\ncaña,50\nárbol,1234\npingüino\n",
    "bullets-under-a-heading": "Palabra\n- árbol\n- caña\n- pingüino\n",
    "a-form": "Fecha,Tu palabra\n2/3/2026,árbol\n2/3/2026,caña\n3/3/2026,pingüino\n",
    "one-column": "Palabra\nárbol\ncaña\npingüino\n",
    "names": "Name,Category\nárbol,planta\ncaña,planta\npingüino,ave\n",
    "second-column": "tipo,vocablo,frecuencia\nave,pingüino,1\nplanta,árbol,9\nplanta,caña,5\n",
    "two-numbers": "palabra;letras;frecuencia\npingüino;8;1\nárbol;5;9\ncaña;4;5\n",
    "bullets": "- árbol\n- caña\n* pingüino\n",
    "numbered": "1. árbol\n2. caña\n3) pingüino\n",
    "quoted": "'árbol',\n'caña',\n'pingüino',\n",
    "hunspell-comment": "3 # Hecho a mano\nárbol/24,10\ncaña/5,2\npingüino\n",
    "json-groups": '{"plantas": ["árbol", "caña"], "aves": ["pingüino"]}\n',
    "json": '["árbol", "caña", "ICE CREAM", null, "pingüino"]\n',
    "json-pasted": '```json\n// words\n["árbol", "caña", "pingüino",]\n```\n',
    "json-object": '{"words": ["árbol", "caña", "pingüino"]}\n',
    "json-counts": '{"caña": 50, "pingüino": 7, "árbol": 1234}\n',
    "json-rows": '[{"word": "caña", "count": 5}, {"word": "pingüino", "count": 1},\n'
    '{"word": "árbol", "count": 9}]\n',
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("layout", LISTS)
def test_every_layout_saved_in_every_way(layout, saved):
    assert read_words(decode(SAVED[saved](LISTS[layout])).text) == WORDS


def test_decomposed_accents_and_direction_marks():
    assert read_words(unicodedata.normalize("NFD", "\u200eárbol\ncaña\u200f\npingüino")) == WORDS


def test_capitals_and_apostrophes_stay_and_phrases_go():
    assert read_words('["NEW YORK", "AFRICA", "O\'CLOCK", "R2D2"]') == ["AFRICA", "O'CLOCK"]


def test_total_is_a_word_when_it_is_no_sum():
    assert read_words("casa 50\nmesa 30\ntotal 7\n") == ["casa", "mesa", "total"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the list has no words"),
        ("ave,planta\ngallo,pino\n", "the columns `1` and `2` may each .* --column"),
        ("a,b,veces\ngallo,pino,3\n", "the columns `a` and `b` may each"),
        ('word,count\nsol,3\n"mar,2\nluz,1', "line 3: a quote opens here"),
        ("12\n34\n", "line 2: the list has no words; .* in letters alone, and found `34`"),
        ('["a",\n"b"\n"c"]', "line 3: this is not valid JSON"),
        ("\nthis is a line of prose\nand so is this one\n", "line 2: expected one word a line"),
    ],
)
def test_what_is_no_list_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        read_words(text)


def test_several_words_on_lines_of_any_length():
    assert read_words("gato, mesa, tigre\ntan, estar") == ["gato", "mesa", "tigre", "tan", "estar"]


@pytest.mark.parametrize(
    ("column", "words"), [("B", ["pino"]), ("1", ["gallo"]), ("all", ["gallo", "pino"])]
)
def test_a_column_can_be_chosen(column, words):
    assert read_words("a,b,veces\ngallo,pino,3\n", column=column) == words


def test_every_line_is_a_word_or_is_accounted_for():
    text = "# mía\nword,count\nsol,1\nmar,7\nsol,1\nR2,1\nel mar,1\n,1\nTotal,11\n"
    found = read_word_list(text)
    assert (found.words, found.column, found.order) == (["mar", "sol"], "word", "count")
    reasons = [
        "comment",
        "heading",
        "repeated",
        "not letters",
        "several words",
        "no entry",
        "total",
    ]
    assert found.skipped == dict.fromkeys(reasons, 1)
    assert found.summary[0] == (
        "Read 2 words from column `word`. The order is that of column `count`, largest first. "
        "The first is `mar`, and the last is `sol`."
    )


@pytest.mark.parametrize(
    ("affixes", "flags"),
    [
        ("FORBIDDENWORD !\nNEEDAFFIX n\nONLYINCOMPOUND c", ["S!", "nS", "c", "S"]),
        ("FLAG num\nFORBIDDENWORD 6\nNEEDAFFIX 8\nONLYINCOMPOUND 36", ["1,6", "8", "36,2", "68,3"]),
        ("FLAG long\nNEEDAFFIX ab\nAF 2\nAF xxab\nAF xabx", ["1", "1", "1", "2"]),
    ],
)
def test_hunspell_stems_that_are_no_words(affixes, flags):
    lines = (
        f"{word}/{flag}" for word, flag in zip(["un", "dos", "tres", "sol"], flags, strict=True)
    )
    found = read_word_list("\n".join(["4", *lines]), affixes=affixes)
    assert (found.words, found.skipped) == (["sol"], {"flagged": 3})


@pytest.mark.parametrize(
    ("rule", "is_a_word"),
    [
        ("SFX S 0 0 .", True),
        ("SFX S 0 0/L [^sxz] is:sg", True),
        ("SFX S ol ol sol", True),
        ("PFX S 0 0 s", True),
        ("SFX S 0 0 [sxz]", False),
        ("SFX S er er .", False),
        ("SFX S 0 0/n .", False),
        ("SFX S 0 es .", False),
        ("SFX T 0 0 .", False),
    ],
)
def test_an_empty_affix_makes_a_word_of_a_stem_that_needs_one(rule, is_a_word):
    _, affixes = read_affixes(f"NEEDAFFIX n\n{rule[:5]} Y 1\n{rule}\n".encode())
    assert (
        read_word_list("2\nmar\nsol/nS", affixes=affixes).words == ["mar", "sol"][: 1 + is_a_word]
    )


def test_debians_french_list():
    path = Path(need("/usr/share/hunspell/fr.dic", "apt install hunspell-fr-classical"))
    _, affixes = read_affixes(path.with_suffix(".aff").read_bytes())
    found = read_word_list(path.read_bytes(), affixes=affixes)
    assert {"maison", "chat", "manger"} <= set(found.words)
    assert "flagged" not in found.skipped


@pytest.mark.parametrize("spelt", [str.upper, str.title])
def test_an_alphabetical_list_in_capitals_is_sorted_by_use(spelt):
    words = sorted(common_words("en")[:3000])
    assert read_words("\n".join(map(spelt, words))) == list(map(spelt, common_words("en")[:3000]))


@pytest.mark.parametrize("name", ["words.xlsx", "words.ods"])
def test_a_workbook(name):
    counts = [["Palabra", "Veces"], ["caña", 50], ["pingüino", 0.5], ["árbol", 1234]]
    workbook(name, Una=[["Lista"], ["áctor"]], Dos=counts)
    assert read_words(Path(name).read_bytes(), sheet="Dos") == WORDS
    options = ["rBBnR NRnbB nRRnR NRxBr nBRbB", "--words", name, "--header"]
    found = as_json("codenames", "clue", *options)
    assert (found["list"]["words"], found["clues"][0]["word"]) == (1, "áctor")


def test_the_first_row_is_what_the_user_says():
    assert read_words("Palabra\nGato\nPerro") == ["Gato", "Perro"]
    assert read_word_list("word\ncat").summary[-1].endswith("if it is a heading, use --header.")
    assert read_words("Word\ncat", header=False) == ["Word", "cat"]
    assert read_words("animal;clase\ngato;felino", header=True, column="animal") == ["gato"]


def test_a_quote_is_a_token_in_a_list_of_them():
    assert read_words('de\t90\n"\t80\nla\t70\n') == ["de", "la"]


@pytest.mark.parametrize(
    ("text", "column", "first"),
    [
        ("Castellano;Inglés\nrosa;rose\npino;pine", "1", "Castellano Inglés"),
        ("Plantas\nrosa\npino", None, "Plantas"),
        ("plantas\nrosa\npino", None, "plantas"),
        ("Plantas\nRosa\nPino", None, "Plantas"),
        ("Plantas;2026\nrosa;3\npino;2", None, "Plantas 2026"),
    ],
)
def test_a_first_row_that_may_be_headings_is_noted(text, column, first):
    assert read_word_list(text, column=column).notes == [
        f"The first line, `{first}`, was taken for a word; if it is a heading, use --header."
    ]
    assert not read_word_list(text, column=column, header=False).notes
    settled = read_word_list(text, column=column, header=True)
    assert ([word.lower() for word in settled.words], settled.notes) == (["rosa", "pino"], [])


@pytest.mark.parametrize(
    "text", ["Palabra\nrosa", "Tema 3: plantas\nPalabra\nrosa\npino", "Palabra;Veces\nrosa;3"]
)
def test_a_row_that_was_taken_for_headings_is_noted(text):
    found = read_word_list(text)
    assert found.words[0] == "rosa"
    assert found.notes[0].endswith("was taken for headings; if it has a word, use --no-header.")
    assert "Palabra" in read_words(text, column="1", header=False)


def test_the_summary_shows_a_title_or_a_footer_that_passed_for_a_word():
    summary = read_word_list("Tema tres\nPlantas\nrosa\npino\nFin").summary
    assert summary[0].endswith("The first is `Plantas`, and the last is `Fin`.")


@pytest.mark.parametrize("name", ["words.xlsx", "words.ods"])
@pytest.mark.parametrize("heading", ["Notes", None])
def test_a_column_of_a_few_remarks_gives_no_words(name, heading):
    rows = [["Word", heading], ["cat"], ["dog", "taught"], ["sun"], ["moon"], ["fish"]]
    found = read_word_list(Path(workbook(name, Words=rows)).read_bytes())
    assert found.words == ["cat", "dog", "sun", "moon", "fish"]
    assert found.notes[-1].startswith("Words in other columns, such as `taught`, were left out")


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize("is_padded", [True, False])
@pytest.mark.parametrize("heading", [[], ["Word"]])
def test_a_remark_far_down_is_noted_and_no_word_of_a_chosen_column(separator, is_padded, heading):
    words = ["".join(letters) for letters in product("zyxwvut", repeat=3)]
    lines = [word + separator * is_padded for word in [*heading, *words]]
    lines[-1] = f"{words[-1]}{separator}taught"
    text = "\n".join(lines)
    assert read_words(text, column="A") == words
    assert "taught`" in read_word_list(text).notes[-1]


@pytest.mark.parametrize("place", range(1, 9))
@pytest.mark.parametrize("header", [None, True])
def test_a_word_that_could_be_a_heading_costs_no_row_above_it(place, header):
    words = ["cat", "dog", "sun", "hen", "pig", "cow", "fox", "owl", "bee"]
    words.insert(place, "name")
    rows = "".join(f"{word};x{word}\n" for word in words)
    assert read_words("Inglés;Español\n" * bool(header) + rows, column="1", header=header) == words
    assert set(words) < set(read_words(rows.replace(";", ", ")))
    assert read_words(rows.title(), column="1")[:2] == (
        ["Dog", "Sun"] if place == 1 else ["Cat", "Dog"]
    )


def test_headings_may_stand_under_a_line_about_the_list():
    assert read_words("Tema;Animales\nPalabra;Inglés\ngato;cat\npato;duck") == ["gato", "pato"]


def test_ditto_marks_that_join_lines_are_noted():
    found = read_word_list('Word,Topic\ndog,animals\nhen,"\ncat,"\npear,fruit')
    assert "Lines 3 to 4 were read as one row, because quotes join them." in found.notes


@pytest.mark.parametrize("mark", ["{}.- ", "{}- ", "{}.", "{})", "{}.-", "a) "])
def test_each_usual_numbering_is_taken_off(mark):
    assert read_words(f"{mark.format(1)}perro\n{mark.format(2)}gato") == ["perro", "gato"]


def test_a_list_with_no_words_shows_what_it_has():
    with pytest.raises(InputError, match=r"line 2: the list has no words; .* found `dog - perro`"):
        read_words("\ndog - perro\ncat - gato")


def test_a_first_line_that_gave_no_word_is_not_said_to_be_one():
    assert read_word_list("Week 1,Week 2\ncat,dog\nhen,pig", column="all").notes == []


def test_a_sheets_cells_may_have_bullets_or_numbers():
    data = Path(workbook("a.xlsx", Words=[["- cat"], ["2. dog"]])).read_bytes()
    assert read_words(data) == ["cat", "dog"]


# As commit 8550834 read them.
RELEASED = [
    ("Word\nluna\nmar\tpan", "luna mar pan"),
    ("Animales,Veces\nárbol,\nluna,719", "luna árbol"),
    ("Animales Veces\nCasa\nmar 765\nnube 408\npan 918", "pan mar nube Casa"),
    ("Mi lista\n499,perro\n831,árbol", "árbol perro"),
    ("n Animales Veces\n1 sol 987\n2 mar 815", "sol mar"),
    ("Lista\nWord;\ngato;río\nsol;árbol", "gato sol"),
    ("sol,2\nmar,n/a\npan,9\nrío,n/a\nsal,5", "pan sal sol mar río"),
]


@pytest.mark.parametrize(("text", "words"), RELEASED)
def test_a_list_that_a_release_read_well_is_read_as_it_was(text, words):
    assert read_words(text) == words.split()


def test_a_cell_with_several_words_loses_none():
    data = Path(workbook("a.xlsx", Words=[["cat, dog; sun"], ["moon"]])).read_bytes()
    assert read_words(data) == ["cat", "dog", "sun", "moon"]


_NAMES = st.text("xyz", min_size=2, max_size=4)


@given(
    st.lists(st.tuples(_NAMES, st.lists(_NAMES.map("q{}".format), max_size=2)), min_size=2),
    st.sampled_from(["\t", ",", ", ", ";"]),
)
def test_uneven_columns_are_never_merged_in_silence_and_one_can_be_chosen(rows, separator):
    text = "\n".join(separator.join([first, *others]) for first, others in rows)
    firsts = list(dict.fromkeys(first for first, _ in rows))
    assert read_words(text, column="1") == firsts
    if seconds := list(dict.fromkeys(others[0] for _, others in rows if others)):
        assert read_words(text, column="2") == seconds
    try:
        found = read_word_list(text)
        said = " ".join(found.notes)
    except InputError as error:
        said = str(error)
    assert ("--column" in said) == any(others for _, others in rows)


def test_a_heading_above_the_first_column_alone_costs_no_word():
    rows = "\ngato;cat\npato;duck"
    assert read_words("Palabra" + rows) == ["gato", "pato"]
    assert read_words("Animales" + rows, column="Animales") == ["gato", "pato"]
    assert read_words("Animales" + rows, column="1", header=True) == ["gato", "pato"]
    assert read_words("Tema 3\nVoz;Otra" + rows, column="1", header=True) == ["gato", "pato"]


def test_a_columns_letter_is_the_spreadsheets_when_the_first_are_empty():
    rows = [[None, None, "gato", "cat"], [None, None, "pato", "duck"]]
    assert read_words(Path(workbook("a.xlsx", A=rows)).read_bytes(), column="C") == ["gato", "pato"]


def test_a_row_of_headings_goes_whole_above_columns_of_several_lengths():
    text = "Aves\tPeces\npato\tatún\nloro\ncisne\nbúho"
    assert read_words(text, header=True, column="all") == ["pato", "atún", "loro", "cisne", "búho"]


def test_a_column_that_chooses_nothing_is_noted():
    assert read_word_list("cat\ndog", column="B").notes[-1].endswith("--column chose nothing.")


@pytest.mark.parametrize("heading", ["", "Palabra\n"])
def test_a_heading_that_a_plain_list_lacks_costs_no_word_and_hides_no_note(heading):
    found = read_word_list(heading + "cat\ndog, sun\nmoon", column="word")
    assert found.words == ["cat", "dog", "sun", "moon"]
    assert found.notes[-1].startswith("Every entry of a line such as `dog sun`")


def test_the_keys_of_json_objects_are_no_words():
    found = read_word_list('[{"voz": "gato"}, {"voz": "pato"}]')
    assert (found.words, found.notes) == (["gato", "pato"], [])


def test_the_advice_on_the_first_of_json_rows_works():
    text = '[["Castellano", "Inglés"], ["gato", "cat"]]'
    assert "use --header" in read_word_list(text, column="1").notes[0]
    assert read_words(text, column="1", header=True) == ["gato"]
