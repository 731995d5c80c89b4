#include "post/cube.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include <baton/core/error.hpp>

#include "assets/text.hpp"
#include "post/layouts.hpp"

namespace baton::post {
namespace {

// Interpolating between entries no larger than this cannot overflow.
constexpr double largest_number = 1e30;

bool is_blank(char letter) {
  return letter == ' ' || letter == '\t';
}

class CubeReader {
 public:
  explicit CubeReader(const std::string& name) : name_{name} {}

  std::vector<glm::vec4> read(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) fail("is UTF-16", "save it as UTF-8");
    while (!text.empty()) {
      ++line_number_;
      const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
      line_ = {text.begin(), std::ranges::find_if(text, ends_line)};
      text.remove_prefix(line_.size());
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
      line_ = line_.substr(0, line_.find('#'));
      read_line();
    }
    if (entries_wanted() == 0) fail("has no LUT_1D_SIZE or LUT_3D_SIZE");
    if (entries() < entries_wanted())
      fail(fmt::format("ends after {} of its {} entries", entries(), entries_wanted()));
    table_[device::LUT_SIZES] = {curves_.size, cube_.size, 0, 0};
    write_domain(curves_, device::LUT_1D_LOWEST);
    write_domain(cube_, device::LUT_3D_LOWEST);
    return std::move(table_);
  }

 private:
  struct Part {
    std::size_t size = 0;
    glm::vec4 lowest{0};
    glm::vec4 highest{1};
    std::size_t domain_line = 0;
  };

  [[noreturn]] void fail(std::string_view problem, std::string_view advice = {}) const {
    throw Error{ErrorCode::malformed_file,
                fmt::format("{}:{}", name_, std::max<std::size_t>(line_number_, 1)), problem, advice};
  }

  std::size_t entries() const { return table_.size() - device::LUT_HEAD; }
  std::size_t entries_wanted() const { return curves_.size + cube_.size * cube_.size * cube_.size; }

  std::string_view next_word() {
    line_ = {std::ranges::find_if_not(line_, is_blank), line_.end()};
    const std::string_view word{line_.begin(), std::ranges::find_if(line_, is_blank)};
    line_.remove_prefix(word.size());
    return word;
  }

  double number(std::string_view word) const {
    const std::string_view digits = word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc{} || end != digits.data() + digits.size() || !std::isfinite(value))
      fail(
          fmt::format("{:?} is not a number", word.substr(0, 32)),
          word.find_first_of(",;") == std::string_view::npos ? "" : "write 0.5, with spaces between numbers");
    if (std::abs(value) > largest_number) fail(fmt::format("{:g} is far too large", value));
    return value;
  }

  // The rest of the line.
  glm::dvec4 numbers(int wanted) {
    glm::dvec4 values{0};
    int count = 0;
    for (std::string_view word = next_word(); !word.empty(); word = next_word(), ++count)
      values[std::min(count, 3)] = number(word);
    if (count != wanted) fail(fmt::format("has {} numbers where {} belong", count, wanted));
    return values;
  }

  void read_line() {
    const std::string_view whole = line_;
    const std::string_view word = next_word();
    if (word.empty() || read_keyword(word)) return;
    if (entries() == 0 && word.front() >= 'A' && word.front() <= 'Z')
      fail(fmt::format("{:?} is neither a keyword nor a number", word.substr(0, 32)));
    line_ = whole;
    const glm::vec4 entry = numbers(3);
    if (entries_wanted() == 0) fail("has an entry before LUT_1D_SIZE or LUT_3D_SIZE");
    if (entries() == entries_wanted()) fail(fmt::format("has more than its {} entries", entries_wanted()));
    table_.push_back(entry);
  }

  bool read_keyword(std::string_view word) {
    if (word == "LUT_1D_SIZE" || word == "LUT_3D_SIZE") {
      read_size(word, word == "LUT_1D_SIZE" ? curves_ : cube_, word == "LUT_1D_SIZE" ? 65536 : 256);
    } else if (word == "LUT_1D_INPUT_RANGE" || word == "LUT_3D_INPUT_RANGE") {
      const glm::vec4 range = numbers(2);
      Part& part = word == "LUT_1D_INPUT_RANGE" ? curves_ : cube_;
      part = {part.size, glm::vec4{range.x}, glm::vec4{range.y}, line_number_};
    } else if (word == "DOMAIN_MIN" || word == "DOMAIN_MAX") {
      (word == "DOMAIN_MIN" ? domain_.lowest : domain_.highest) = numbers(3);
      domain_.domain_line = line_number_;
    } else {
      return word.starts_with("TITLE") || word == "LUT_IN_VIDEO_RANGE" || word == "LUT_OUT_VIDEO_RANGE";
    }
    return true;
  }

  void read_size(std::string_view keyword, Part& part, double limit) {
    const double size = numbers(1).x;
    if (part.size != 0 || entries() != 0) fail(fmt::format("{} must come once, before the entries", keyword));
    if (size < 2 || size > limit || size != std::floor(size))
      fail(fmt::format("{} must be a whole number from 2 to {}, not {}", keyword, limit, size));
    part.size = static_cast<std::size_t>(size);
  }

  // DOMAIN_MIN and DOMAIN_MAX are those of whichever table comes first.
  void write_domain(const Part& part, std::size_t at) {
    if (part.size == 0) return;
    const bool is_first = &part == &curves_ || curves_.size == 0;
    const Part& domain = is_first && part.domain_line == 0 ? domain_ : part;
    line_number_ = domain.domain_line;
    for (int axis = 0; axis < 3; ++axis) {
      const float span = domain.highest[axis] - domain.lowest[axis];
      if (span < 1 / largest_number) fail("the domain's minimum must be below its maximum");
      table_[at][axis] = domain.lowest[axis];
      table_[at + 1][axis] = static_cast<float>(part.size - 1) / span;
    }
  }

  const std::string& name_;
  std::string_view line_;
  std::size_t line_number_ = 0;
  Part curves_;
  Part cube_;
  Part domain_;
  std::vector<glm::vec4> table_ = std::vector<glm::vec4>(device::LUT_HEAD, glm::vec4{0});
};

}  // namespace

std::vector<glm::vec4> load_cube(std::string_view bytes, const std::string& name) {
  return CubeReader{name}.read(without_byte_order_mark(bytes));
}

}  // namespace baton::post
