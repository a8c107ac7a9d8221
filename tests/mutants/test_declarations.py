"""Pins what each rule declares. Widen an entry only together with the rule's proof."""

from certify.check.table import all_rules

EVERY = "biased convolution dense low_rank masked tied"
SCOPES = {
    ("biased convolution dense low_rank masked", 1): "constrained_cut",
    ("biased convolution", 1): "cropping",
    ("biased dense low_rank", 1): """
        added_biases degeneracy_pieces largest_piece reduced_by_ranks
    """,
    ("biased dense masked", 1): "good_by_kernel",
    ("biased dense", 1): """
        dual_bases free_when_independent independent_when_full large_fibres local_direction
        same_layer
    """,
    ("biased dense", 2): "distinct_ratios kernel_formula",
    ("dense", 1): """
        bottleneck bottleneck_tail commutator cut_at_layer cut_through_matrix degree_by_degree
        filling_by_bound filling_cover flattening forced_relation full_layers full_quadric
        good_by_rank identifiability insert_linear_layers inside_by_degeneracy inside_by_narrowing
        jordan_chain layerwise layerwise_tail leading_monomials linear_network merge_linear_layers
        minimal_filling one_input_tail output_minor outside_by_powers outside_by_recovery
        parameter_count quadric rational_curve saturation smooth_by_recovery spare_neurons
        split_outputs subnetwork substitution triple_criterion
    """,
    ("dense", 2): """
        kruskal non_increasing recovery regular_when_unramified rigid_by_elimination
        rigid_by_slopes
    """,
    ("dense", 3): "alexander_hirschowitz general_position",
    (EVERY, 1): """
        absorbed_biases activation_obstruction ambient arc_expansion bounds_meet carried_by
        commuting_squares components different_architectures different_normal_forms
        different_values envelope expands_to extra_direction field_extension fixed_by
        full_by_minors function_separates_orbits good_by_symmetries identifiable_by_count
        kernel_basis kernel_by_rank kernel_vectors maximal_rank merged_neurons minor nonnegative
        orbit_keeps_function output_bias patches rank_deficient rank_obstruction
        reduced_by_identifiability rigid_normal_form same_point same_polynomials sampled_rank
        second_orbit single_layer singular_by_tangents smooth_by_filling span_obstruction
        spare_rank symmetry_count tangent_span unfolding unidentifiable_by_count zero_column
    """,
}
"""The rules, by the layer kinds and the least degree that their proofs cover."""


def test_each_rule_covers_the_kinds_and_degrees_of_its_proof():
    declared = [(r.name, (" ".join(sorted(r.kinds)), r.least_degree)) for r in all_rules()]
    pinned = [(name, scope) for scope, names in SCOPES.items() for name in names.split()]
    assert sorted(declared) == sorted(pinned)


def test_one_rule_is_sampled():
    assert [rule.name for rule in all_rules() if rule.sampled] == ["sampled_rank"]


def test_two_rules_cite_a_theorem():
    assert {rule.name for rule in all_rules() if rule.cited} == {"alexander_hirschowitz", "kruskal"}
