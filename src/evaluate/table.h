#ifndef SEEMLY_EVALUATE_TABLE_H_
#define SEEMLY_EVALUATE_TABLE_H_

#include <string>
#include <vector>

namespace seemly::evaluate {

// Rows of cells, the headings first. Each row opens with its name.
using Table = std::vector<std::vector<std::string>>;

// For a terminal: names to the left, the rest to the right. A row may stop short, and its last cell then runs on.
std::string aligned(const Table& table);

}  // namespace seemly::evaluate

#endif  // SEEMLY_EVALUATE_TABLE_H_
