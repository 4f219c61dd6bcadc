import random
import zlib

import numpy as np
import pytest

from naturalint.errors import NaturalintError
from naturalint.model.container import PREFIX, Container, Part, write_parts

PARTS = {
    "b": Part({"grid": np.arange(6, dtype=">i4").reshape(2, 3), "none": np.zeros(0)}, ["é", 1]),
    "a": Part({"flags": np.array([True, False]), "one": np.array(0.5, np.float32)}),
}


@pytest.fixture
def content(tmp_path):
    write_parts(tmp_path / "whole", PARTS)
    return (tmp_path / "whole").read_bytes()


def read_all(path, content):
    path.write_bytes(content)
    return dict(Container(path))


def test_parts_come_back_as_they_were_and_read_only(tmp_path, content):
    parts = read_all(tmp_path / "copy", content)
    assert parts.keys() == PARTS.keys()
    for name, part in PARTS.items():
        assert parts[name].data == part.data
        for key, array in part.arrays.items():
            stored = parts[name].arrays[key]
            assert stored.tolist() == array.tolist()
            assert stored.flags.aligned and not stored.flags.writeable


def test_bytes_and_id_depend_on_the_content_alone(tmp_path, content):
    same = write_parts(tmp_path / "same", dict(reversed(PARTS.items())))
    other = write_parts(tmp_path / "other", PARTS | {"a": Part({}, 1)})
    assert (tmp_path / "same").read_bytes() == content
    assert same == Container(tmp_path / "whole").id != other


def test_objects_cannot_be_stored(tmp_path):
    with pytest.raises(TypeError):
        write_parts(tmp_path / "file", {"a": Part({"code": np.array([print])})})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda whole: b"", "empty"),
        (lambda whole: whole[:20], "truncated"),
        (lambda whole: whole[:-1], "truncated"),
        (lambda whole: whole + b"\n", "damaged"),
        (lambda whole: whole[:8] + b"\x63" + whole[9:], "newer format .* upgrade naturalint"),
        (lambda whole: whole.replace(b"\r\n", b"\n"), "line ends"),
        (lambda whole: b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (lambda whole: b"class A {}", "not a naturalint model"),
    ],
)
def test_the_cause_is_named(tmp_path, content, spoil, message):
    with pytest.raises(NaturalintError, match=message):
        read_all(tmp_path / "spoilt", spoil(content))


@pytest.mark.parametrize("name", ["missing", "."])
def test_what_is_no_file_is_named(tmp_path, name):
    with pytest.raises(NaturalintError, match="cannot read the model"):
        Container(tmp_path / name)


def test_a_change_to_any_byte_is_noticed(tmp_path, content):
    for at in range(len(content)):
        spoilt = bytearray(content)
        spoilt[at] ^= 1 << at % 8
        with pytest.raises(NaturalintError):
            read_all(tmp_path / str(at), spoilt)


def test_a_malformed_directory_behind_a_valid_checksum_is_refused_cleanly(tmp_path, content):
    rng, refused = random.Random(0), 0
    magic, version, _, directory_size, size = PREFIX.unpack_from(content)
    for attempt in range(600):
        rest = bytearray(content[PREFIX.size :])
        rest[rng.randrange(directory_size)] = rng.choice(b'0123456789-."[]{},eOV')
        prefix = PREFIX.pack(magic, version, zlib.crc32(rest), directory_size, size)
        try:
            read_all(tmp_path / str(attempt), prefix + rest)
        except NaturalintError:
            refused += 1
    assert refused > 300
