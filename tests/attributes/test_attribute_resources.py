import json
from pathlib import Path

import numpy as np
import pytest

from dstdict import DstdictError
from dstdict.attributes.resources.ngrams import read_counts
from dstdict.attributes.resources.wikipedia import read_leads
from dstdict.attributes.resources.wordnet import read_ancestry, read_entries
from dstdict.attributes.terms import UNKNOWN, Terms
from dstdict.attributes.triples import read_triples
from dstdict.lexicon.conceptnet import read_conceptnet

TERMS = Terms(["frog", "leg", "pond", "toad", "history", "ice cream"], {"legs": 1})


def words(bags, term, terms=TERMS):
    return [terms.roots[row] for row in bags[terms.row(term)]]


def test_terms_are_roots(wordnet):
    keys = "legs leaves teeth crawls eaten glasses building gas".split()
    terms = Terms.of([*keys, "father in law"], wordnet)
    assert terms.roots[:-1] == "leg leaf tooth crawl eat glasses building gas".split()
    assert terms.row("Legs") == terms.row("leg") == 0
    assert terms.row("father-in-law") == 8
    assert terms.row("buildings") == terms.row("building")
    assert terms.row("zzyzx") == UNKNOWN


def test_both_forms_of_conceptnet_give_the_same_edges(write):
    edges = [
        "/r/HasA\t/c/en/frog/n/wn/animal\t/c/en/leg",
        "/r/Synonym\t/c/en/frog\t/c/fr/grenouille",
        "/r/ConceptuallyRelatedTo\t/c/en/ice_cream\t/c/en/cone",
        "/r/HasA\t/c/en/frog\t/c/en/leg",
    ]
    native = "".join(f'/a/[x]\t{edge}\t{{"weight": 1.0}}\n' for edge in edges)
    for text in (native, "".join(f"{edge}\tours\r\n" for edge in edges)):
        graph = read_conceptnet([write("edges.tsv", text)])
        found = [(graph.relations[r], graph.nodes[s], graph.nodes[e]) for r, s, e in graph.edges]
        assert found == [("HasA", "frog", "leg"), ("RelatedTo", "ice cream", "cone")]


def test_the_published_samples_are_read(data):
    samples = data / "attributes/samples"
    assert "hard questions" in read_conceptnet([samples / "conceptnet_assertions.csv.xz"]).nodes
    terms = Terms(["albedo", "radiation"], {})
    leads = read_leads([samples / "wikiextractor.jsonl.xz"], terms)
    assert words(leads, "albedo", terms) == ["albedo", "radiation"]


def test_a_lead_ends_at_the_first_heading(write):
    text = "Frog\n\nFrogs have legs.\nThey live in a pond, as a rule.\nHistory.\nA toad is not one."
    write("wiki/AA/wiki_00", f'<doc id="1" url="u" title="Frog">\n{text}\n</doc>\n')
    lines = [{"title": "Frog", "text": text}, {"title": "Frogs", "text": "A play about a toad."}]
    write("wiki.jsonl", "\n".join(map(json.dumps, lines)))
    for path in ("wiki", "wiki.jsonl"):
        assert words(read_leads([Path(path)], TERMS), "frog") == ["frog", "leg", "pond"]


def test_counts_are_summed_over_years_forms_and_orders(write):
    books = (
        "frog\t1990\t10\t2\nFrog\t1991\t5\t1\nfrog_NOUN\t1990\t10\t2\n"
        "frog legs\t1990\t3\t1\nleg frog\t1991\t4\t1\nfrog_NOUN legs\t1990\t3\t1\n"
    )
    for text in (books, "frog 15\nfrog legs 3\nleg\tfrog\t4\n"):
        counts = read_counts([write("counts", text)], TERMS)
        assert counts.words[0] == 15
        np.testing.assert_equal(counts.of_pairs(np.array([[1, 0], [0, 2]])), [7, np.nan])


def test_wordnet_gives_glosses_neighbours_and_inheritance(wordnet):
    terms = Terms(["robin", "thrush", "breast", "feather", "wheel"], {})
    assert set(words(read_entries(wordnet, terms), "robin", terms)) == {"robin", "thrush", "breast"}
    assert "feather" in words(read_ancestry(wordnet, terms), "robin", terms)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (lambda p, _: read_conceptnet(p), "/r/IsA\t/c/en/a\t/c/en/b\nfrog", "line 2: is not an"),
        (lambda p, _: read_conceptnet(p), "/r/IsA\t/c/fr/a\t/c/fr/b", "no edge between English"),
        (read_leads, '\n{"title": "Frog"}', "line 2: is not an article"),
        (read_leads, '<doc id="1" title="Frog">\nText', "ends within the article 'Frog'"),
        (read_counts, "frog 1\nfrog leg many", "line 2: is not a count"),
        (read_counts, "frog 1", "counts no pairs"),
    ],
)
def test_a_faulty_resource_is_refused(write, read, text, message):
    with pytest.raises(DstdictError, match=message):
        read([write("resource", text)], TERMS)


@pytest.mark.parametrize(
    "content",
    [
        b"frog,snail,legs,1\n",
        b"id,label,attribute,word1,word2\n7,1.0,legs,frog,snail\n",
        b"\xef\xbb\xbfMine\r\nTerm 1;Term 2;Attribute;Label\r\n;;;\r\nfrog; snail;legs;1;;\r\n",
        "frog\tsnail\tlegs\tTRUE\n\n".encode("utf-16"),
    ],
)
def test_triples_as_people_save_them(write, content):
    (row,) = read_triples(write("triples.txt", content))
    assert (row.triple, row.label) == (("frog", "snail", "legs"), True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("frog,snail", "expected 3 or 4 fields, found 2"),
        ("frog,,legs", "field 2 is empty"),
        ("frog,snail,1", "a label stands in the attribute's place"),
        ("frog,snail,legs,2", "the label is '2'"),
        ("frog,snail,legs", "the label is missing"),
    ],
)
def test_a_malformed_triple_is_refused_with_its_line(write, line, message):
    with pytest.raises(DstdictError, match=f"line 3: {message}"):
        read_triples(write("triples.txt", f"a,b,c,0\n\n{line}\n"), labelled=True)
