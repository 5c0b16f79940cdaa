from oddsmith._questions.schema import Schema


def test_a_result_with_very_many_values_keeps_only_some_but_never_forgets_that_it_can_be_none():
    schema = Schema((), {}, ("player",))
    for value in [*range(1000), None]:
        schema = schema.including({"prize": value})
    assert len(schema.fields["prize"]) < 1000
    assert None in schema.fields["prize"]
