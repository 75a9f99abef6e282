#include "unit.h"

#include "base/limits.h"
#include "expr/formula.h"
#include "expr/machine.h"

static void spell(const px_formula *formula, uint32_t id, px_buffer *out) {
    const px_node *node = &formula->nodes[id];
    if (node->kind == PX_NODE_INTEGER) {
        px_buffer_printf(out, "%llu", (unsigned long long)node->integer);
    } else if (node->kind == PX_NODE_REAL) {
        px_buffer_printf(out, "real:%g", node->real);
    } else if (node->kind == PX_NODE_NAME) {
        px_buffer_printf(out, node->run ? "'%s'@%u" : "'%s'", node->name, node->run);
    } else {
        px_buffer_printf(out, "(%s ", node->kind == PX_NODE_CALL ? node->name : (char[]){node->symbol, 0});
        spell(formula, node->left, out);
        if (node->right != PX_NONE) {
            px_buffer_put(out, " ");
            spell(formula, node->right, out);
        }
        px_buffer_put(out, ")");
    }
}

static void formulas_parse_as_in_arithmetic(void) {
    static const char *const cases[][2] = {{"1 + 2*3", "(+ 1 (* 2 3))"},
                                           {"8-4-2", "(- (- 8 4) 2)"},
                                           {"8/4/2", "(/ (/ 8 4) 2)"},
                                           {"-a * --b", "(* (- 0 'a') 'b')"},
                                           {"-(a+b)", "(- 0 (+ 'a' 'b'))"},
                                           {"1e-3*0endop", "(* real:0.001 '0endop')"},
                                           {"0x80ce-1", "(- '0x80ce' 1)"},
                                           {"max(a@3, .5)", "(max 'a'@3 real:0.5)"},
                                           {"18446744073709551615", "18446744073709551615"}};
    for (size_t i = 0; i < PX_COUNT(cases); i++) {
        px_formula formula;
        px_buffer text = {0};
        REQUIRE_OK(px_formula_parse(&formula, cases[i][0], "m", &unit_error));
        spell(&formula, (uint32_t)formula.count - 1, &text);
        REQUIRE_TEXT(px_buffer_text(&text), cases[i][1]);
        px_buffer_clear(&text);
        px_formula_clear(&formula);
    }
}

static proffx_status parse(const char *text) {
    px_formula formula;
    proffx_status status = px_formula_parse(&formula, text, "m", &unit_error);
    px_formula_clear(&formula);
    return status;
}

static void syntax_errors_give_the_position(void) {
    static const char *const cases[][2] = {{"", "character 1 "},    {"a +", "character 4 "},
                                           {"(a", "character 3 "},  {"a b", "character 3 "},
                                           {"a@0", "character 3 "}, {"f(a,b,c)", "character 6 "}};
    for (size_t i = 0; i < PX_COUNT(cases); i++)
        REQUIRE_THAT(parse(cases[i][0]) == PROFFX_ERROR_QUERY && strstr(unit_error.message, cases[i][1]),
                     "%s", unit_error.message);
}

static void nesting_stops_exactly_at_its_limit(void) {
    for (size_t depth = PX_MAX_NESTING; depth <= PX_MAX_NESTING + 1; depth++) {
        px_buffer text = {0};
        px_buffer_repeat(&text, "(", depth);
        px_buffer_put(&text, "1");
        px_buffer_repeat(&text, ")", depth);
        REQUIRE(parse(px_buffer_text(&text)) == (depth > PX_MAX_NESTING ? PROFFX_ERROR_LIMIT : PROFFX_OK));
        px_buffer_clear(&text);
    }
}

/* The first row of a step, in a program without inputs. */
static const px_register *evaluate(const px_program *program, uint32_t step) {
    static px_register value;
    bool results[32] = {0};
    px_machine machine;
    REQUIRE(program->status == PROFFX_OK && program->count <= PX_COUNT(results));
    results[step] = true;
    REQUIRE(px_machine_init(&machine, program, results));
    px_machine_run(&machine, 1, NULL, NULL);
    value = *px_machine_value(&machine, step);
    px_machine_clear(&machine);
    return &value;
}

static void whole_numbers_stay_exact(void) {
    px_program program = {0};
    uint32_t most = px_program_integer(&program, UINT64_MAX), three = px_program_integer(&program, 3);
    uint32_t product = px_program_apply(&program, PX_OP_MULTIPLY, most, three);
    uint32_t difference = px_program_apply(&program, PX_OP_SUBTRACT, three, product);
    REQUIRE(evaluate(&program, difference)->integers[0] == 6 - ((px_i128)3 << 64));
    REQUIRE(px_program_apply(&program, PX_OP_MULTIPLY, most, three) == product);
    uint32_t square = px_program_apply(&program, PX_OP_MULTIPLY, most, most);
    REQUIRE(evaluate(&program, square)->missing[0] == PX_MISSING_OVERFLOW);
    px_program_clear(&program);
}

static void a_missing_value_keeps_its_reason(void) {
    px_program program = {0};
    uint32_t zero = px_program_integer(&program, 0), one = px_program_integer(&program, 1);
    uint32_t absent = px_program_missing(&program, PX_MISSING_NO_ROW, false);
    uint32_t quotient = px_program_apply(&program, PX_OP_DIVIDE, one, zero);
    REQUIRE(evaluate(&program, px_program_apply(&program, PX_OP_MULTIPLY, quotient, zero))->missing[0] ==
            PX_MISSING_ZERO_DIVISOR);
    REQUIRE(evaluate(&program, px_program_apply(&program, PX_OP_DIVIDE, one, absent))->missing[0] ==
            PX_MISSING_NO_ROW);
    uint32_t huge = px_program_real(&program, 1e300);
    REQUIRE(evaluate(&program, px_program_apply(&program, PX_OP_MULTIPLY, huge, huge))->missing[0] ==
            PX_MISSING_OVERFLOW);
    px_program_clear(&program);
}

static void a_median_passes_over_missing_values(void) {
    px_program program = {0};
    uint32_t steps[5] = {px_program_missing(&program, PX_MISSING_NO_ROW, false)};
    static const uint64_t values[] = {9, 1, 4, 100};
    for (size_t i = 0; i < PX_COUNT(values); i++)
        steps[1 + i] = px_program_integer(&program, values[i]);
    REQUIRE(evaluate(&program, px_program_median(&program, steps, 4))->reals[0] == 4);
    REQUIRE(evaluate(&program, px_program_median(&program, steps, 5))->reals[0] == 6.5);
    REQUIRE(evaluate(&program, px_program_median(&program, steps, 1))->missing[0] == PX_MISSING_NO_ROW);
    px_program_clear(&program);
}

static void a_program_stops_growing_at_its_limit(void) {
    px_program program = {0};
    for (uint64_t i = 0; i <= PX_MAX_STEPS; i++)
        px_program_integer(&program, i);
    REQUIRE(program.status == PROFFX_ERROR_LIMIT && program.count == PX_MAX_STEPS);
    px_program_clear(&program);
}

const unit_case unit_cases[] = {
    UNIT_CASE(formulas_parse_as_in_arithmetic),      UNIT_CASE(syntax_errors_give_the_position),
    UNIT_CASE(nesting_stops_exactly_at_its_limit),   UNIT_CASE(whole_numbers_stay_exact),
    UNIT_CASE(a_missing_value_keeps_its_reason),     UNIT_CASE(a_median_passes_over_missing_values),
    UNIT_CASE(a_program_stops_growing_at_its_limit), {0},
};
