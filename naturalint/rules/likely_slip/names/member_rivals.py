"""Which sibling methods, fields or constants could stand where a member is used."""

import numpy as np

from naturalint.arrays import Ints
from naturalint.hashing import Keys, key_of
from naturalint.java.kinds import KIND
from naturalint.java.roles import Role
from naturalint.rules.likely_slip.lookup import count_matches, find_first, pool_mates
from naturalint.rules.likely_slip.reading.reading import Reading
from naturalint.rules.likely_slip.reading.stream import NOWHERE

_SIBLINGS_EACH_WAY = 20
_DELEGATE_TOKENS = 30


def receiver_keys(reading: Reading) -> Keys:
    """Per use, a key that is equal where members are looked up in the same class. 0 is `this`."""
    stream, places = reading.stream, reading.places
    # The links of a chain that starts with `new` or a factory are taken for one builder's.
    is_link = stream.roles[places.receivers] == Role.CALL
    is_builder = is_link & (stream.kinds[places.receivers + 2] != KIND[")"])
    receivers = places.receivers
    types = reading.type_positions[reading.uses.entities[receivers]]
    is_typed = (types != NOWHERE) | (stream.roles[receivers] == Role.TYPE)
    words = stream.words[np.where(types != NOWHERE, types, receivers)]
    is_self = (receivers == NOWHERE) | np.isin(
        stream.kinds[receivers], (KIND["this"], KIND["super"])
    )
    keys = key_of(words, is_typed, reading.tree.is_a(places.objects, "array_access"))
    keys = np.where(is_builder, key_of(stream.words[places.receiver_roots], 2, 0), keys)
    return np.where(is_self, 0, keys)


def _declared_members(reading: Reading) -> tuple[Keys, Ints, Ints]:
    """(pool, entity, arity) rows: each method as a member of `this`, and of its class."""
    stream, declared = reading.stream, reading.calls.declared
    methods = np.flatnonzero(declared.results.tokens >= 0)
    names, arities = declared.names[methods], declared.arities[methods]
    classes = key_of(stream.words[reading.class_names(names)], ~declared.is_static[methods], 0)
    pools = [key_of(stream.files[names], receivers, arities) for receivers in (0, classes)]
    return np.concatenate(pools), np.tile(reading.uses.entities[names], 2), np.tile(arities, 2)


def member_rivals(reading: Reading, uses: Ints) -> tuple[Ints, Ints]:
    """(use, rival entity) rows: members that the file shows on the same kind of receiver."""
    stream, places, declared = reading.stream, reading.places, reading.calls.declared
    shown = np.flatnonzero(stream.roles[places.positions] != Role.BARE)
    pools = key_of(stream.files[places.positions], receiver_keys(reading), places.arities)
    declared_pools, declared_entities, declared_arities = _declared_members(reading)
    # A method often hands its work to another object's method of the same name.
    own_names = stream.method_names[stream.methods[places.positions[shown]]]
    passes_on = (places.receivers[shown] != NOWHERE) & (places.arities[shown] >= 0)
    passes_on &= declared.results.tokens[declared.find(own_names, places.arities[shown])] >= 0
    passes_on &= (
        np.append(np.diff(reading.batch.bodies).ravel(), 0)[stream.methods[places.positions[shown]]]
        <= _DELEGATE_TOKENS
    )
    all_pools = np.concatenate([declared_pools, pools[shown], pools[shown[passes_on]]])
    all_entities = np.append(
        declared_entities,
        reading.uses.entities[np.append(places.positions[shown], own_names[passes_on])],
    )
    keys = key_of(all_pools, all_entities)
    members = np.flatnonzero(find_first(keys, keys) == np.arange(len(keys)))

    # A member that the file names only here could never be offered as a rival. Ranking such
    # sites would teach that whatever is unheard of is right.
    own_keys = key_of(pools[uses], reading.uses.entities[places.positions[uses]])
    is_known = count_matches(keys, own_keys) > 1
    uses, own_keys = uses[is_known], own_keys[is_known]
    own_places = find_first(keys[members], own_keys)
    sites, mates = pool_mates(all_pools[members], pools[uses], own_places, _SIBLINGS_EACH_WAY)
    kept = mates != own_places[sites]
    sites, rivals = sites[kept], all_entities[members[mates[kept]]]

    # Where the file declares both methods, it tells whether one can replace the other.
    member_arities = np.concatenate(
        [declared_arities, places.arities[shown], places.arities[shown[passes_on]]]
    )[members]
    methods = declared.find(reading.uses.examples[all_entities[members]], member_arities)
    own, other = methods[own_places[sites]], methods[mates[kept]]
    is_own_call = (places.receivers[uses] == NOWHERE)[sites]
    differs = (
        (declared.parameter_types[own] != declared.parameter_types[other])
        | (declared.results.keys[own] != declared.results.keys[other])
        | (declared.is_static[own] & ~declared.is_static[other])
    )
    kept = ~(is_own_call & (own >= 0) & (other >= 0) & differs)
    return uses[sites[kept]], rivals[kept]
