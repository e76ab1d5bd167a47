"""A small invented world, with every resource that an attribute model is made from."""

import json
from itertools import permutations

import numpy as np

import dstdict

HAS = {
    "frog": "leg eye tongue",
    "snail": "shell eye",
    "bird": "leg eye wing feather",
    "fish": "fin eye",
    "turtle": "leg shell eye",
    "car": "wheel engine door",
    "bicycle": "wheel pedal",
    "airplane": "wing engine wheel door",
    "boat": "sail engine",
    "espresso": "coffee",
    "cappuccino": "coffee milk cinnamon",
    "house": "door roof",
}
PARTS = sorted({part for parts in HAS.values() for part in parts.split()})
VALIDATED = ("door", "shell", "eye", "milk")
RECIPE = """
train: train.txt
validation: validation.txt
test: test.txt
vectors: vectors.txt
retrofit: true
vocabulary: words.txt
conceptnet: edges.tsv
wikipedia: leads.jsonl
ngrams: counts.txt
sme: {epochs: 3, batch: 8, held_out: 0.1}
"""


def has(term, part):
    return part in HAS[term].split()


def triples(parts):
    return "".join(
        f"{a},{b},{part},{has(a, part) and not has(b, part):d}\n"
        for a, b in permutations(HAS, 2)
        for part in parts
    )


def write_world(folder):
    random = np.random.default_rng(0)
    vectors = {part: random.normal(size=32) for part in PARTS}
    for term, parts in HAS.items():
        vectors[term] = 1.5 * random.normal(size=32) + sum(vectors[p] for p in parts.split())
    dstdict.save_vectors(dstdict.VectorSpace(vectors, [*vectors.values()]), folder / "vectors.txt")
    facts = [(term, part) for term, parts in HAS.items() for part in parts.split()]
    leads = ({"title": t.title(), "text": f"It is known for its {p}."} for t, p in HAS.items())
    files = {
        "recipe.yaml": RECIPE,
        "words.txt": "\n".join(vectors),
        "train.txt": triples([part for part in PARTS if part not in VALIDATED]),
        "validation.txt": triples(VALIDATED[:3]),
        "test.txt": triples(VALIDATED[3:]),
        "edges.tsv": "".join(f"/r/HasA\t/c/en/{t}\t/c/en/{p}\tours\n" for t, p in facts),
        "leads.jsonl": "\n".join(map(json.dumps, leads)),
        "counts.txt": "".join(f"{word} 50000\n" for word in vectors)
        + "".join(f"{term} {part} 900\n" for term, part in facts),
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder
