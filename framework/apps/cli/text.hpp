#pragma once

#include <navkiln/geometry.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Small pieces of text, to and from people.
namespace navkiln::cli {

// Without the blanks round each.
std::vector<std::string_view> split_at_commas(std::string_view text);

// Finite numbers with commas between them, maybe in brackets. Nothing if it is not that.
std::optional<std::vector<double>> parse_numbers(std::string_view text);

int parse_count(const std::string& option, const std::string& text, int least, int most);

// To three decimals at most.
std::string short_number(double number);

// As --from takes it.
std::string point_text(Vec3 point);

// Such as "1 island" or "2 islands".
std::string counted(std::size_t count, std::string_view noun);

std::string comma_separated(const std::vector<std::string>& items);

// A name from a file, with "?" for each control code.
std::string one_line(std::string text);

// "LABEL: MESSAGE" and a line break, with further lines under the first.
std::string labelled(std::string_view label, std::string_view message);

// On standard error.
void print_message(std::string_view label, std::string_view message);
void print_warnings(const std::vector<std::string>& warnings);

}  // namespace navkiln::cli
