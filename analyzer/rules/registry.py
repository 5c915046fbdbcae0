"""Every rule, by name."""

from analyzer.rules.api import (
    ignored_option,
    impossible_comparison,
    not_callable,
    primitive_as_method,
    unknown_member,
)
from analyzer.rules.cheats import chat_command, cheat_api, forbidden_module, host_escape
from analyzer.rules.contracts import (
    argument_type,
    async_callback,
    constant_callback,
    extra_argument,
    illegal_direction,
    matcher_position,
    missing_argument,
    rejected_argument,
    swapped_arguments,
    void_result,
)
from analyzer.rules.flow import (
    call_cycle,
    null_use,
    stuck_loop,
    unawaited_action,
    unreachable_code,
    use_before_declaration,
)
from analyzer.rules.game import (
    no_recipe,
    not_a_block,
    not_a_fuel,
    not_minable,
    not_placeable,
    not_smeltable,
    ore_as_item,
    unknown_name,
)
from analyzer.rules.language import constant_assignment, syntax_error, undefined_name
from analyzer.rules.library import (
    chat_only,
    conflicting_declaration,
    key_mismatch,
    replaced_function,
)
from analyzer.rules.rule import Rule

_IN_ORDER = (
    constant_assignment.check,
    syntax_error.check,
    undefined_name.check,
    ignored_option.check,
    impossible_comparison.check,
    not_callable.check,
    primitive_as_method.check,
    unknown_member.check,
    argument_type.check,
    async_callback.check,
    constant_callback.check,
    extra_argument.check,
    illegal_direction.check,
    matcher_position.check,
    missing_argument.check,
    rejected_argument.check,
    swapped_arguments.check,
    void_result.check,
    no_recipe.check,
    not_a_block.check,
    not_a_fuel.check,
    not_minable.check,
    not_placeable.check,
    not_smeltable.check,
    ore_as_item.check,
    unknown_name.check,
    call_cycle.check,
    null_use.check,
    stuck_loop.check,
    unawaited_action.check,
    unreachable_code.check,
    use_before_declaration.check,
    chat_only.check,
    conflicting_declaration.check,
    key_mismatch.check,
    replaced_function.check,
    chat_command.check,
    cheat_api.check,
    forbidden_module.check,
    host_escape.check,
)

RULES: dict[str, Rule] = {rule.name: rule for rule in _IN_ORDER}
