from baxter_poker.jit import compiled


def test_a_function_still_compiles_where_no_cache_can_be_kept():
    namespace = {}
    exec("def double(number): return 2 * number", namespace)  # no file, so no place for a cache
    double = compiled(namespace["double"])
    assert double(21) == 42
    assert double.signatures
