"""Make the tone model's weights. It takes about five minutes on two cores.

uv run --group training python benchmarks/train_tone.py FOLDER [FOLD]

FOLDER is as for `tone.py`, and fold 0 is never read here. To try a change, give a FOLD from 1 to 4:
that one is then left out and measured, and the shipped weights stay.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC
from tone import Example, accuracy, examples, show

from kgreport.core.text.words import stem
from kgreport.news import tone
from kgreport.news.tone import linear, recurrent
from kgreport.news.tone.words import classes, hashed, tokens

VECTORS_FROM = "sentence-transformers/all-MiniLM-L6-v2"  # Apache-2.0; only its table of words
NETS, EPOCHS, BATCH, SHORT = 5, 12, 64, 20
VECTOR, STEM, KIND, DISTANCE, STATE = 192, 16, 16, 8, 64  # sizes
DROPPED, STEMS_DROPPED = 0.3, 0.4
LINEAR_VOTE = 3  # puts the linear model's margins on the networks' scale
Array = Any


def word_vectors() -> tuple[list[int], Array]:
    """The hashes of English words, and a short vector for each after one for unknown words."""
    vocabulary = json.loads(Path(hf_hub_download(VECTORS_FROM, "tokenizer.json")).read_bytes())
    rows = {w: n for w, n in vocabulary["model"]["vocab"].items() if w.isalpha() and w.isascii()}
    table = load_file(hf_hub_download(VECTORS_FROM, "model.safetensors"))
    vectors = table["embeddings.word_embeddings.weight"][list(rows.values())]
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][:VECTOR].T
    steps = np.round(vectors / (2 * vectors.std()) / tone.VECTOR_STEP)
    return list(map(hashed, rows)), np.vstack([np.zeros(VECTOR), steps]).astype(np.int8)


def fit_linear(seen: list[Example]) -> Array:
    cells = [(y, *cell) for y, e in enumerate(seen) for cell in linear.features(e.text).items()]
    ys, xs, sizes = zip(*cells, strict=True)
    matrix = csr_array((sizes, np.array([ys, xs], np.int32)), shape=(len(seen), linear.SLOTS))
    used = np.flatnonzero((matrix != 0).sum(axis=0) > 1)
    model = LinearSVC(C=0.04, fit_intercept=False, random_state=0)
    model.fit(matrix[:, used], [example.label for example in seen])
    weights = np.zeros((len(tone.CLASSES), linear.SLOTS), np.int8)
    weights[:, used] = np.clip(np.round(model.coef_ * LINEAR_VOTE / tone.LINEAR_STEP), -127, 127)
    return weights


def new_net(draw: np.random.Generator, stems: int) -> dict[str, Array]:
    def normal(*shape: int, spread: float = 0) -> Array:
        return jnp.array(draw.normal(0, spread or shape[-2] ** -0.5, shape), jnp.float32)

    return {
        "stems": normal(stems + 1, STEM, spread=0.1),
        "kinds": normal(len(set(classes().values())) + 1, KIND, spread=0.7),
        "distances": normal(2 * recurrent.REACH + 1, DISTANCE, spread=0.3),
        "input": normal(2, VECTOR + STEM + KIND + DISTANCE, 3 * STATE),
        "state": normal(2, STATE, 3 * STATE),
        "bias": jnp.zeros((2, 3 * STATE)),
        "output": normal(4 * STATE, len(tone.CLASSES)),
        "output_bias": jnp.zeros(len(tone.CLASSES)),
    }


def loss(net: dict[str, Array], vectors: Array, coded: Array, labels: Array, key: Array) -> Array:
    """As `recurrent.scores`, for a padded batch and with dropout."""
    keys = iter(jax.random.split(key, 4))

    def kept(share: float, *shape: int) -> Array:
        return jax.random.bernoulli(next(keys), 1 - share, shape)

    words, stems, kinds, distances, marks = coded.transpose(2, 1, 0)
    is_token, is_company = (marks > 0)[..., None], (marks > 1)[..., None]
    parts = [
        vectors[words * kept(STEMS_DROPPED / 2, *words.shape)],
        net["stems"][stems * (kept(STEMS_DROPPED, *stems.shape) | (marks > 1))],
        net["kinds"][kinds],
        net["distances"][distances],
    ]
    given = jnp.concatenate(parts, axis=-1)
    given *= kept(DROPPED, *given.shape[1:]) / (1 - DROPPED)

    def reading(way: int) -> Array:
        def step(state: Array, token: tuple[Array, Array]) -> tuple[Array, Array]:
            after = recurrent.step(jnp, state, token[0], net["state"][way])
            return (jnp.where(token[1], after, state),) * 2

        steps = given @ net["input"][way] + net["bias"][way], is_token
        return jax.lax.scan(step, jnp.zeros((len(coded), STATE)), steps, reverse=bool(way))[1]

    read = jnp.concatenate([reading(0), reading(1)], axis=-1)
    at_company = (read * is_company).sum(axis=0) / is_company.sum(axis=0)
    summary = jnp.concatenate([at_company, jnp.where(is_token, read, -1).max(axis=0)], axis=-1)
    summary *= kept(DROPPED, *summary.shape) / (1 - DROPPED)
    scores = summary @ net["output"] + net["output_bias"]
    return optax.softmax_cross_entropy_with_integer_labels(scores, labels).mean()


def fit_net(seed: int, vectors: Array, coded: Array, labels: Array) -> dict[str, Array]:
    draw = np.random.default_rng(seed)
    net = new_net(draw, coded[..., 1].max())
    rate = optax.cosine_decay_schedule(5e-3, EPOCHS * len(coded) // BATCH)
    optimiser = optax.adamw(rate, weight_decay=0.05)

    @jax.jit
    def update(net: Any, state: Any, *batch: Array) -> tuple[Any, Any]:
        changes, state = optimiser.update(jax.grad(loss)(net, vectors, *batch), state, net)
        return optax.apply_updates(net, changes), state

    state, is_long = optimiser.init(net), coded[:, SHORT, -1] > 0
    for _ in range(EPOCHS):
        batches = [
            (rows[start : start + BATCH], width)
            for width, wanted in ((SHORT, ~is_long), (recurrent.LONGEST, is_long))
            for rows in [draw.permutation(np.flatnonzero(wanted))]
            for start in range(0, len(rows) - BATCH + 1, BATCH)
        ]
        for rows, width in (batches[n] for n in draw.permutation(len(batches))):
            key = jax.random.key(draw.integers(2**31))
            net, state = update(net, state, coded[rows, :width], labels[rows], key)
    return net


def train(seen: list[Example], path: Path) -> None:
    words, vectors = word_vectors()
    uses = Counter(hashed(s) for e in seen for s in set(map(stem, tokens(e.text))))
    stems = sorted(key for key, count in uses.items() if count > 2)
    rows = [{key: row for row, key in enumerate(keys, 1)} for keys in (words, stems)]
    coded = np.zeros((len(seen), recurrent.LONGEST, 5), np.int32)
    for n, example in enumerate(seen):
        one = recurrent.encode(example.text, *rows)
        coded[n, : len(one)] = one
    labels = np.array([example.label for example in seen])
    table = jnp.array(vectors * tone.VECTOR_STEP, jnp.float32)
    nets = [fit_net(seed, table, coded, labels) for seed in range(NETS)]
    np.savez_compressed(
        path,
        linear=fit_linear(seen),
        vectors=vectors,
        words=np.array(words, np.uint32),
        stems=np.array(stems, np.uint32),
        **{f"net.{name}": np.array([net[name] for net in nets], np.float16) for name in nets[0]},
    )


def main(folder: Path, fold: int) -> None:
    seen = [example for example in examples(folder) if example.fold not in (0, fold)]
    if not fold:
        train(seen, Path(__file__).parents[1] / "news" / "tone" / tone.WEIGHTS.name)
        return
    with tempfile.TemporaryDirectory() as trial:
        train(seen, path := Path(trial, tone.WEIGHTS.name))
        show(accuracy(tone.Model(path), folder, fold))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0)
