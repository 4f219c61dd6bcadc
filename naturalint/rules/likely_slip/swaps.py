"""Sites where two arguments of a call could have been passed the other way round."""

import numpy as np

from naturalint.arrays import Flags, Ints
from naturalint.hashing import key_of
from naturalint.java.kinds import KIND
from naturalint.java.roles import Role
from naturalint.rules.likely_slip.choices import Choices, Features, flag, level, slots
from naturalint.rules.likely_slip.lookup import count_matches, find_first
from naturalint.rules.likely_slip.name_parts import sizes
from naturalint.rules.likely_slip.reading.expressions import heads, roots
from naturalint.rules.likely_slip.reading.reading import Reading
from naturalint.rules.likely_slip.reading.stream import NOWHERE

_FARTHEST = 2


def swap_choices(reading: Reading, methods: Ints) -> Choices:
    """An option is the argument that comes first. The rival's is the other one of the pair."""
    stream, calls = reading.stream, reading.calls
    names = heads(stream, calls.nodes)
    all_firsts, all_seconds = _pairs(reading)
    kept = reading.in_methods(names[all_firsts], methods) & _may_swap(
        reading, names, all_firsts, all_seconds
    )
    firsts, seconds = all_firsts[kept], all_seconds[kept]
    positions = stream.first_of(calls.nodes[firsts])
    sites = np.repeat(np.arange(len(firsts)), 2)
    # Per option: the arguments that would fill the pair's first and second place.
    fillers = (
        np.stack([firsts, seconds], axis=1).ravel(),
        np.stack([seconds, firsts], axis=1).ravel(),
    )
    is_written = fillers[0] == firsts[sites]
    words, files = stream.words[names], stream.files[names]
    arities = calls.arity_of_node[calls.calls]
    places = key_of(files, stream.words[calls.callees], arities, calls.indexes)

    features: Features = {}
    for name, own, filler in zip(("first", "second"), (firsts, seconds), fillers, strict=True):
        own = own[sites]
        parts, wanted = stream.part_sets(names[filler]), stream.part_sets(calls.parameters[own])
        types = reading.type_keys[reading.uses.entities[names]]
        features |= {
            f"{name} seen there": level(
                count_matches(key_of(places, words), key_of(places[own], words[filler]))
                - is_written
            ),
            f"{name} type seen there": level(
                (
                    count_matches(key_of(places, types), key_of(places[own], types[filler]))
                    - (types[own] == types[filler])
                )
                * (types[filler] != 0)
            ),
            f"{name} parts in parameter": level(sizes(parts & wanted)),
            f"{name} parts unlike parameter": level(
                sizes(parts ^ wanted) * (calls.parameters[own] != NOWHERE)
            ),
            f"{name} parts in callee": level(sizes(parts & stream.part_sets(calls.callees[own]))),
        }
    gaps = calls.indexes[seconds] - calls.indexes[firsts]
    declared = np.flatnonzero(stream.roles == Role.DECLARED)
    is_parameter_pair = stream.clauses[declared[1:]] == stream.clauses[declared[:-1]]
    earlier, later = declared[:-1][is_parameter_pair], declared[1:][is_parameter_pair]
    asked = key_of(files[fillers[0]], words[fillers[0]], words[fillers[1]])
    entities = [stream.referents[names[filler]] for filler in fillers]
    steps = (entities[1] - entities[0]) * (np.minimum(*entities) >= 0)
    features |= {
        "order seen": level(
            count_matches(key_of(files[all_firsts], words[all_firsts], words[all_seconds]), asked)
            - is_written
        ),
        "order declared": level(
            count_matches(
                key_of(stream.files[earlier], stream.words[earlier], stream.words[later]), asked
            )
        ),
        "declared in order": flag(steps > 0),
        "declared as far apart": flag(steps == gaps[sites]),
    }
    first_places, second_places = _mentions(reading, names, firsts, fillers, sites)
    features["mentioned in order"] = flag((first_places >= 0) & (first_places < second_places))
    callees = calls.callees[firsts]
    site_columns = [
        callees,
        callees - 1,
        callees - 2,
        stream.method_names[stream.methods[positions]],
    ]
    site_columns += [calls.parameters[firsts], calls.parameters[seconds]]
    nothing = np.full(len(sites), -1)
    option_columns = [
        column
        for filler in fillers
        for column in (
            names[filler],
            roots(stream, calls.nodes[filler]),
            reading.type_positions[reading.uses.entities[names[filler]]],
        )
    ]
    return Choices(
        positions,
        slots(site_columns, nothing[::2], nothing[::2]),
        {
            "index": level(calls.indexes[firsts]),
            "gap": level(gaps),
            "arity": level(arities[firsts]),
            "callee recurs": level(count_matches(places, places[firsts]) - 1),
            "has receiver": flag(calls.has_receiver[firsts]),
            "is recursive": flag(
                stream.words[callees]
                == stream.words[stream.method_names[stream.methods[positions]]]
            ),
            "in test": flag(reading.is_test[stream.files[positions]]),
        },
        sites,
        fillers[0],
        slots(option_columns, nothing, nothing),
        features,
        np.full((len(positions), 2), NOWHERE),
    )


def _pairs(reading: Reading) -> tuple[Ints, Ints]:
    calls = reading.calls.calls[:-1]
    by_call = np.argsort(calls, kind="stable")
    firsts = np.concatenate([by_call[:-gap] for gap in range(1, _FARTHEST + 1)])
    seconds = np.concatenate([by_call[gap:] for gap in range(1, _FARTHEST + 1)])
    kept = calls[firsts] == calls[seconds]
    order = np.argsort(firsts[kept], kind="stable")
    return firsts[kept][order], seconds[kept][order]


def _may_swap(reading: Reading, names: Ints, firsts: Ints, seconds: Ints) -> Flags:
    """Both arguments end in different names, and the file knows of no clash between their types."""
    stream, tree = reading.stream, reading.tree
    is_named = tree.is_a(reading.calls.nodes, "identifier field_access method_invocation")
    is_named &= stream.kinds[names] == KIND["IDENTIFIER"]
    types = reading.type_keys[reading.uses.entities[names]]
    callees = reading.calls.callees[firsts]
    is_formatted = stream.parts.is_template[stream.words[callees + 2]]
    fits: Flags = (
        is_named[firsts]
        & is_named[seconds]
        & (stream.values[names[firsts]] != stream.values[names[seconds]])
        & (
            (types[firsts] == types[seconds])
            | (types[firsts] == 0)
            | (types[seconds] == 0)
            | is_formatted
        )
    )
    return fits


def _mentions(
    reading: Reading, names: Ints, firsts: Ints, fillers: tuple[Ints, Ints], sites: Ints
) -> tuple[Ints, Ints]:
    """Where a call's format string first has a name part that only one of the two has, or -1."""
    stream, parts = reading.stream, reading.stream.parts
    texts = stream.words[reading.calls.callees[firsts] + 2][sites]
    texts = np.where(
        stream.kinds[reading.calls.callees[firsts] + 2][sites] == KIND["STRING"], texts, -1
    )
    keys = key_of(parts.owners, parts.keys)
    words = [stream.words[names[filler]] for filler in fillers]
    differ_at_end = parts.last_keys[words[0]] != parts.last_keys[words[1]]
    first, second = (
        find_first(
            keys,
            key_of(texts, np.where(differ_at_end, parts.last_keys[own], parts.first_keys[own])),
        )
        for own in words
    )
    return first, second
