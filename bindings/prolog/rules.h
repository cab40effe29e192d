// The rules by name, renju's forbidden points and fouls, and the Swap2 opening.

#ifndef GOMOKU_PROLOG_RULES_H
#define GOMOKU_PROLOG_RULES_H

#include "terms.h"

bool get_rule(term_t term, int32_t *rule);
// An option's value is a number, and the rule's may be a name.
bool get_option_value(const char *key, term_t term, uint64_t *value);

void define_rules(void);

#endif
