"""Edge lists as people save them: each gives the right graph, or a message with the cause."""

import bz2
import gzip
import lzma
import zipfile

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import lplib
from lplib import InputError

PATH = {("ida", "max"), ("max", "uma"), ("uma", "zoe")}
NUMBERS = {("1", "2"), ("2", "3"), ("3", "4")}


def named_edges(graph):
    return {tuple(sorted(graph.ids[pair])) for pair in graph.edges}


@pytest.fixture
def read(tmp_path):
    def load(content, name="edges.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return lplib.load(tmp_path / name, **options)

    return load


@pytest.mark.parametrize(
    "text",
    [
        "ida max\nmax uma\numa zoe",
        "  ida   max \n\nmax\tuma\numa zoe\n",
        "\ufeffida,max\r\nmax,uma\r\numa,zoe\r\n",
        "ida|max\rmax|uma\ruma|zoe\r",
        "ida;max;0,5\nmax;uma;1,5\n;;\numa;zoe;2\n",
        "ida max 0,5\nmax uma 1,5\numa zoe 2,5\n",
        "ida,max,\nmax,uma\numa,zoe,0.5\n",
        "ida,max,NA\nmax,uma,1\numa,zoe,2\n",
        '"ida" , "max"\n"max", uma\numa ,"zoe"\n',
        'source,target,remark\nida,max,"two\nlines"\nmax,uma,\numa,zoe,"a ""b"""\n',
        "# made today\n% by us\nida max\n  # more\nmax uma\numa zoe\n",
        "# weight source target\n3 ida max\n4 max uma\n5 uma zoe\n",
        "ida max {}\nmax uma {'weight': 2, 'kind': 'a b'}\numa zoe {}\n",
        "Who knows whom\nida max\nmax uma\numa zoe\n",
        "```csv\nida,max\nmax,uma\numa,zoe\n```\n",
        "sep=;\nFrom;To\nida;max\nmax;uma\numa;zoe\n",
        "Survey,,\nRows,3,\n,,\nKind,Target,Source\nx,ida,max\nx,max,uma\nx,uma,zoe\n",
        "gene1\tgene2\nida\tmax\nmax\tuma\numa\tzoe\n",
        "person,friend,years\nida,max,3\nmax,uma,1\numa,zoe,8\n",
        "People,,Values\nperson,friend,years\nida,max,3\nmax,uma,1\numa,zoe,8\n",
        "weight,person,friend\n3,ida,max\n1,max,uma\n8,uma,zoe\n",
        ",0,1\n0,ida,max\n1,max,uma\n2,uma,zoe\n",
        "0,1\nida,max\nmax,uma\numa,zoe\n",
        '"from" "to"\n"1" "ida" "max"\n"2" "max" "uma"\n"3" "uma" "zoe"\n',
        "source,target\nida,max\n\ufeffsource,target\nmax,uma\numa,zoe\n",
        "| src | dst |\n|-----|-----|\n| ida | max |\n| max | uma |\n| uma | zoe |\n",
    ],
)
def test_names_saved_in_many_ways_give_one_graph(read, text):
    assert named_edges(read(text)) == PATH


@pytest.mark.parametrize(
    "text",
    [
        "left right\n1 2\n2 3\n3 4\n",
        "4\n1 2\n2 3\n3 4\n",
        "1 2 0,5\n2 3 1,5\n3 4 2,5\n",
        "1 2\t7\n2 3\t7\n3 4\t9\n",
        "1 2 1\n2 3 1\n3 4 1\n",
        "1 2 friend\n2 3 foe\n3 4 friend\n",
        ",a,b\n0,1,2\n1,2,3\n2,3,4\n",
        '"from" "to" "weight"\n"7" 1 2 1\n"3" 2 3 1\n"12" 3 4 1\n',
        "2 1 3\n3 2 1\n4 3 2\n",
        "1::2\n2::3\n3::4\n",
    ],
)
def test_numbers_saved_in_many_ways_give_one_graph(read, text):
    assert named_edges(read(text)) == NUMBERS


@pytest.mark.parametrize(
    "ids",
    [
        ["010", "10", "18446744073709551617"],
        ["NULL", "NaN", "None"],
        ["Cape Town", "La Paz", "Rio de Janeiro"],
        ["東京", "Αθήνα", "القاهرة"],
        ["C#", "50%", "a#b"],
        ["<b>", "$x$", "=1+1"],
        ["1.0", "2.0", "10.0"],
        ["0704.0001", "0704.0010", "0705.1"],
        ["u", "v", "w"],
        ["node1", "node2", "node3"],
    ],
)
@pytest.mark.parametrize("separator", ",\t;")
def test_ids_come_back_as_given(read, ids, separator):
    graph = read("".join(f"{u}{separator}{v}\n" for u, v in zip(ids, ids[1:], strict=False)))
    assert sorted(graph.ids) == sorted(ids) and graph.edge_count == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("from,to\n", "no edges"),
        ("1 1\n2 2\n", "no edges"),
        ("# note\nida,max\n\nmax,\numa,ida\n", "line 4 lacks an id"),
        ("ida,max\n,uma\nmax,zoe\numa,max\n", "line 2 lacks an id"),
        ("ida\nida max\nmax uma\n", "line 1 lacks an id"),
        ("person,friend\nida,max\nmax,uma\n", "header or an edge"),
        ("left,right,count\n", "header or an edge"),
        ("1,71,72\n2,72,73\n1,73,74\n2,74,71\n", "column 3 looks like ids"),
        ("4 3\n1 2\n2 3\n3 4\n", "header or an edge"),
        ("Network 2024\n1 2\n2 3\n3 4\n", "header or an edge"),
        ("source,target\nLee, A.,Kim\nKim,Diaz\n", "line 2 has more cells"),
        ('a,b\nb,"c\nc,d\n', "line 2 has a quote"),
        ("1 2 3 4\n2 3\n3 4\n", "adjlist"),
        ("1,2,3\n2,3,\n3,4,\n", "adjlist"),
        ("0 1 4\n1 0 2\n2 1 3\n3 2 4\n4 3 0\n", "adjlist"),
        ("a b c\nb a c\nc a d\nd c b\n", "adjlist"),
        ("a\tb\nb\ta c\nc\ta b\n", "lists of vertices"),
        ("a: b\nb: c\nc: b\n", "not an id"),
        ("(1, 2)\n(2, 3)\n", "not an id"),
        ("New York Oslo\nOslo Lima\nLima Rome\n", "names with spaces"),
        ("New York San Jose\nSan Jose New Delhi\n", "names with spaces"),
        ("a likes b\nb likes c\nc hates a\n", "column 3 looks like ids"),
        ("1 -> 2\n2 -> 3\n", "column 3 looks like ids"),
        ("e 1 2\ne 2 3\ne 3 1\n", "column 3 looks like ids"),
        ("0,5,6\n1,6,7\n2,7,5\n3,5,8\n", "label the rows"),
        ("0 1 1\n1 0 0\n1 0 0\n", "matrix"),
        ("0 2 3 0\n2 0 0 4\n3 0 0 5\n0 4 5 0\n", "matrix"),
        (",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n", "matrix"),
        ("0 2 3\n2 0 4\n3 4 0\n", "matrix"),
        ("0 1 2 3 4\n1 2 3 4 0\n", "matrix"),
        ("1;2;875.346.792\n2;3;888.776.482\n", "no readable time"),
        ("1 0.5\n2 0.25\n3 0.75\n", "weights"),
        ("0.5 1 2\n0.25 2 3\n", "weights"),
        ("1,2.0\n2,3.0\n3,1.0\n", "look like one vertex"),
        ("1e+05,7\n7,100000\n", "look like one vertex"),
        ("1.23457E+11,5\n5,6\n", "lost its digits"),
        ("1,2\n2,3\n3,NA\n", "'NA' stands among"),
        ("1,2\n2,3\n3,4\nTotal,3\n", "'Total' stands among"),
        ("ida,#jazz\n#jazz,max\nmax,ida\n", "line 2 may be a comment"),
        ("1,2\n#DIV/0!,3\n3,4\n", "line 2 may be a comment"),
        ("1,2\n2,#REF!\n3,4\n", "'#REF!' stands among"),
        ("source,target,label\n1,2,1\n2,3,0\n", "line 3 is marked as a non-edge"),
        ("9,5,6\n2,6,7\n14,7,5\n3,5,8\n", "label the rows"),
        ("0,ann,17\n1,bo,12\n2,ann,12\n", "label the rows"),
        ("a,b\nb,Zoë\n".encode("cp1252"), "line 2 is not UTF-8"),
        ("a,b\nb,c\n".encode("utf-16-le"), "not UTF-8"),
    ],
)
def test_what_would_be_misread_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "options", "edges"),
    [
        ("person,friend\nida,max\nmax,uma\numa,zoe\n", {"header": True}, PATH),
        ("from,to\nto,fro\n", {"header": False}, {("from", "to"), ("fro", "to")}),
        ("1 -> 2\n2 -> 3\n3 -> 4\n", {"columns": (1, 3)}, NUMBERS),
        ("n,x,y\n9,1,2\n9,2,3\n9,3,4\n", {"columns": ("x", "y")}, NUMBERS),
        ("1::2\n2::3\n3::4\n", {"separator": "::"}, NUMBERS),
        ("#a,#b\n#b,c\n", {"comments": ""}, {("#a", "#b"), ("#b", "c")}),
        ("1,1.0\n1.0,2\n", {"literal": True}, {("1", "1.0"), ("1.0", "2")}),
    ],
)
def test_options_override_each_guess(read, text, options, edges):
    assert named_edges(read(text, **options)) == edges


def test_unclear_ends_are_shown_and_no_columns_are_guessed(read):
    with pytest.raises(InputError, match=r"(?s)ida +pp +max.*--columns A B") as refusal:
        read("ida\tpp\tmax\nmax\tpp\tuma\numa\tpp\tzoe\n")
    assert "--columns 1" not in str(refusal.value)


@pytest.mark.parametrize("header", [None, True])
@pytest.mark.parametrize("columns", [(2, 3), ("Gene A", "Gene B")])
def test_a_header_in_a_comment_names_columns_and_costs_no_row(read, header, columns):
    text = "#Pair ID\tGene A\tGene B\n70\t1\t2\n71\t2\t3\n72\t3\t4\n"
    assert named_edges(read(text, header=header, columns=columns)) == NUMBERS


@pytest.mark.parametrize("heaviest", [5, 100, 1000])
def test_a_weighted_tree_is_not_taken_for_labelled_rows(read, heaviest):
    rng = np.random.default_rng(0)
    rows = [f"{v} {rng.integers(v)} {rng.integers(1, heaviest)}\n" for v in range(1, 120)]
    assert read("".join(rows)).edge_count == 119


@pytest.mark.parametrize("labels", [np.arange(351) + 1, np.arange(351) % 180, np.arange(351) * 2])
def test_row_labels_with_no_header_are_never_read_as_an_end(read, labels):
    frame = pd.DataFrame(nx.barabasi_albert_graph(120, 3, seed=1).edges, labels)
    with pytest.raises(InputError, match="--columns A B"):
        read(frame.to_csv(header=False))


@pytest.mark.parametrize("labels", [np.arange(900) + 1, np.arange(900) % 5 + 1])
def test_a_column_before_two_sides_is_never_read_as_an_end(read, labels):
    pairs = np.random.default_rng(0).integers(300, size=(900, 2)) + [0, 300]
    with pytest.raises(InputError, match="--columns A B"):
        read(pd.DataFrame(pairs, labels).to_csv(header=False))


def test_a_huge_line_is_refused_with_its_cause(read):
    with pytest.raises(InputError, match="line 2 has 2,000,000 characters"):
        read("1 2\n" + "1 2 " * 500_000)


@pytest.mark.parametrize(
    "text",
    ["1 2 874724710\n2 3 1000000001\n", "% sym positive\n1 2 1 874724710\n2 3 1 1000000001\n"],
)
def test_unix_times_of_the_last_century_are_times(read, text):
    assert read(text).times.tolist() == [874724710, 1000000001]


def test_one_note_says_what_was_assumed_and_dropped(read, caplog):
    read("from,to,weight\nx,y,1\ny,x,0\nx,y,2\nz,z,1\ny,z,1\n")
    [message] = caplog.messages
    for fact in ["header on line 1", "'weight'", "0 in", "2 repeats and 1 loop", "undirected"]:
        assert fact in message


@pytest.mark.parametrize("twin", ["ZOË", "ｚｏë", "zoë."])
def test_ids_that_look_alike_stay_apart_and_are_named(read, caplog, twin):
    assert read(f"ida,zoë\nida,{twin}\n").vertex_count == 3
    assert f"'zoë' and {twin!r} are different vertices" in caplog.text


@pytest.mark.parametrize("twin", ["zoe\u0308 b", "zoë\xa0b"])
def test_ids_that_no_eye_can_tell_apart_are_refused(read, twin):
    text = f"source,target\nida,zoë b\nida,{twin}\n"
    with pytest.raises(InputError, match="look like one vertex"):
        read(text)
    assert set(read(text, literal=True).ids) == {"ida", "zoë b", twin}


def test_compressed_files_give_the_same_graph(read, tmp_path):
    text = b"1 2\n2 3\n3 4\n"
    with zipfile.ZipFile(tmp_path / "edges.zip", "w") as archive:
        archive.writestr("edges.txt", text)
    assert named_edges(lplib.load(tmp_path / "edges.zip")) == NUMBERS
    packed = {"gz": gzip.compress(text), "bz2": bz2.compress(text), "XZ": lzma.compress(text)}
    for suffix, content in (packed | {"zst": pa.compress(text, "zstd", asbytes=True)}).items():
        assert named_edges(read(content, f"edges.txt.{suffix}")) == NUMBERS
    with pytest.raises(InputError, match="cannot be read"):
        read(packed["gz"][:-6], "cut.gz")


def test_row_order_and_direction_change_neither_graph_nor_split(read):
    rng = np.random.default_rng(0)
    edges = np.array(nx.barabasi_albert_graph(60, 3, seed=0).edges)
    splits = [
        lplib.split(read("".join(f"{u} {v}\n" for u, v in rows)))
        for rows in (edges, rng.permuted(rng.permutation(edges), axis=1))
    ]
    assert splits[0].train.ids.equals(splits[1].train.ids)
    assert np.array_equal(splits[0].test.edges, splits[1].test.edges)
    assert {tuple(sorted(edge)) for edge in edges.astype(str)} == named_edges(splits[0].whole)


@pytest.mark.parametrize("header", ["source,target,timestamp\n", ""])
@pytest.mark.parametrize("form", ["%Y-%m-%d", "%Y-%m-%dT%H:%M+02:00", "%d.%m.%Y", "%m/%d/%Y", None])
def test_timestamps_hold_out_the_edges_that_first_appear_last(read, header, form):
    days = pd.to_datetime(["2021-03-01", "2020-01-25", "2020-02-03", "2020-12-01", "2022-01-01"])
    times = days.strftime(form) if form else [int(day.timestamp()) for day in days]
    edges = ["a,b", "b,c", "c,d", "d,a", "c,b"]
    graph = read(header + "".join(f"{e},{time}\n" for e, time in zip(edges, times, strict=True)))
    assert named_edges(lplib.split(graph, 0.25).test) == {("a", "b")}


def test_dates_that_read_two_ways_need_a_format(read):
    text = "from,to,date\na,b,01/02/2024\nb,c,02/01/2024\n"
    with pytest.raises(InputError, match="day or with the month"):
        read(text)
    assert named_edges(lplib.split(read(text, time_format="%d/%m/%Y")).test) == {("a", "b")}
    assert named_edges(lplib.split(read(text, time_format="%m/%d/%Y")).test) == {("b", "c")}
    assert read(text, no_time=True).times is None


@pytest.mark.parametrize("times", [("2024-01-05", ""), ("13/01/2024", "01/13/2024"), ("1", "nan")])
def test_an_unreadable_time_is_named(read, times):
    with pytest.raises(InputError, match="line [23] has no readable time"):
        read("from,to,time\na,b,{}\nb,c,{}\n".format(*times))


def test_fuzzed_styles_give_the_true_graph_or_a_refusal(read):
    rng, refused = np.random.default_rng(0), 0
    namings = ["{}", "v{}", "Dr {} Who", "é{}#", "{}, Jr.", "00{}"]
    for _ in range(300):
        naming, separator = rng.choice(namings), rng.choice([",", ";", "\t", " ", "|", ", "])
        pairs = rng.integers(rng.integers(4, 40), size=(rng.integers(5, 60), 2))
        rows = [[naming.format(end) for end in pair] for pair in pairs]
        truth = {tuple(sorted(row)) for row in rows if row[0] != row[1]}
        if separator[0] in naming or rng.random() < 0.2:
            rows = [[f'"{cell}"' for cell in row] for row in rows]
        weight = rng.choice(["", "{}", "0.{}"])
        lines = [separator.join([*row, weight.format(rng.integers(9))]) for row in rows]
        header = [["Source", "Target"], ["who", "whom"], None][rng.integers(3)]
        if header:
            lines.insert(0, separator.join([*header, "strength" * bool(weight)]))
        lines.insert(0, rng.choice(["", "# a, b; c", "Results"]))
        lines.insert(rng.integers(len(lines)), rng.choice(["", "% remark"]))
        text = rng.choice(["\n", "\r\n", "\r"]).join(lines)
        try:
            assert named_edges(read(text)) == truth, text
        except InputError:
            refused += 1
    assert refused < 45


def test_fuzzed_bytes_give_a_graph_or_a_message_of_ours(read):
    rng = np.random.default_rng(1)
    pieces = [*',,;\t  |"#%\n\n\n\r.-{}', "a", "b", "1", "2", "0.5", "from", "to", "date", "é", "²"]
    seeds = [
        "a,b\nb,c\nc,d\n",
        "from to date\n1 2 2020-01-02\n2 3 2021-01-02\n",
        "1\t2\t3\n" * 3,
        "",
    ]
    for _ in range(600):
        text = list(rng.choice(seeds))
        for _ in range(rng.integers(1, 9)):
            at = rng.integers(len(text) + 1)
            text[at : at + rng.integers(2)] = [rng.choice(pieces)]
        try:
            assert read("".join(text)).edge_count > 0
        except InputError as error:
            # A cause would be an accident inside the parser, dressed up as a message.
            assert error.__cause__ is None, "".join(text)
