#include "evaluate/table.h"

#include <algorithm>

#include "text/characters.h"

namespace seemly::evaluate {

std::string aligned(const Table& table) {
  std::vector<size_t> widths(table.at(0).size());
  const auto runs_on = [&](const auto& row, size_t column) {
    return row.size() < widths.size() && column + 1 == row.size();
  };
  for (const auto& row : table) {
    for (size_t column = 0; column < row.size(); ++column) {
      if (!runs_on(row, column)) widths.at(column) = std::max(widths.at(column), text::count_code_points(row[column]));
    }
  }
  std::string lines;
  for (const auto& row : table) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string padding(runs_on(row, column) ? 0 : widths[column] - text::count_code_points(row[column]), ' ');
      line += "  " + (column == 0 ? row[column] + padding : padding + row[column]);
    }
    // Class names come from the data, and must not steer the terminal.
    std::replace_if(
        line.begin(), line.end(), [](unsigned char byte) { return byte < ' '; }, '?');
    lines += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return lines;
}

}  // namespace seemly::evaluate
