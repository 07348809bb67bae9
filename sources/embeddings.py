"""What headlines mean, as vectors, from a small ONNX model that is fetched once."""

import logging
import os
import time
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from kgreport.core.background import in_background

MODEL, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
FETCH_SECONDS = 120
RETRY_SECONDS = 3600  # or every report on a machine with no network would wait for the hub
TOKENS = 96
log = logging.getLogger(__name__)


def embed(cache_folder: Path, texts: Sequence[str]) -> list[Any] | None:
    """NumPy vectors of length 1, or None where the model cannot be had."""
    folder = cache_folder / "models" / MODEL.rpartition("/")[2]
    if not (loaded := _load(folder)):
        return None
    return [_vector(*loaded, text) for text in texts]


@lru_cache(maxsize=32_768)
def _vector(tokenizer: Any, session: Any, text: str) -> Any:
    """One text at a time, since a quantized model's result depends on its batch."""
    import numpy as np

    ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
    given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    mean = session.run(None, given)[0][0].mean(axis=0)
    return mean / np.linalg.norm(mean)


@cache
def _load(folder: Path) -> tuple[Any, Any] | None:
    failed = folder.with_suffix(".failed")
    is_fetched = all((folder / name).is_file() for name in FILES)
    if not is_fetched and failed.exists() and time.time() - failed.stat().st_mtime < RETRY_SECONDS:
        return None
    try:
        if not is_fetched:
            log.info("Fetching the model that groups news (23 MB, once)")
            folder.mkdir(parents=True, exist_ok=True)
            try:
                in_background(lambda: _fetch(folder)).result(FETCH_SECONDS)
            except Exception:
                failed.touch()
                raise
        return _open(folder)
    except Exception:  # these libraries share no root exception
        cure = (
            f"Delete {folder} to fetch it again" if is_fetched else "It is tried again in an hour"
        )
        log.warning("The model %s is not available, so news is grouped by words. %s.", MODEL, cure)
        return None


def _fetch(folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    for name in FILES:
        hf_hub_download(
            MODEL, name, revision=REVISION, local_dir=folder, token=False, etag_timeout=3
        )


def _open(folder: Path) -> tuple[Any, Any]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it calls Microsoft from its import on
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    tokenizer = Tokenizer.from_file(str(folder / FILES[0]))
    tokenizer.no_padding()
    tokenizer.enable_truncation(TOKENS)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # for texts this short, more threads only spin
    return tokenizer, onnxruntime.InferenceSession(folder / FILES[1], options)
