#include "core/sources/files/numpy.h"

#include <algorithm>

#include "core/base/mapped_file.h"
#include "core/base/text.h"
#include "core/model/inputs/shape_text.h"
#include "core/model/values/values.h"
#include "core/sources/files/archive.h"

namespace layerheat {
namespace {

constexpr std::size_t most_array_bytes = std::size_t{8} << 30U;

/// Returns the value of `key` in the header's Python dictionary, from `open` to `close`.
std::string_view header_value(std::string_view header, std::string_view key, char open,
                              char close) {
  const auto start = header.find(open, header.find(':', header.find(key)));
  const auto end = start == std::string_view::npos ? start : header.find(close, start + 1);
  return end == std::string_view::npos ? "" : header.substr(start, end - start + 1);
}

std::optional<DType> dtype_of(std::string_view code) {
  if (code == "b1") return DType::boolean;
  const auto width = code.empty() ? std::nullopt : parse_integer(code.substr(1));
  if (!width || *width < 1 || *width > 8 || !std::string_view("fiu").contains(code[0]) ||
      code == "f1")
    return std::nullopt;
  return parse_dtype(std::format("{}{}", code[0], *width * 8));
}

std::optional<DType> plain_type_in(std::string_view header) {
  const std::string_view descr = header_value(header, "descr", '\'', '\'');
  return descr.size() < 5 ? std::nullopt : dtype_of(descr.substr(2, descr.size() - 3));
}

std::string to_row_major(std::string_view bytes, const Shape& shape, std::size_t width) {
  std::string result;
  result.reserve(bytes.size());
  for (std::size_t target = 0; target < bytes.size() / width; ++target) {
    std::size_t rest = target;
    std::size_t source = 0;
    for (const std::int64_t size : shape | std::views::reverse) {
      source = (source * static_cast<std::size_t>(size)) + (rest % static_cast<std::size_t>(size));
      rest /= static_cast<std::size_t>(size);
    }
    result += bytes.substr(source * width, width);
  }
  return result;
}

}  // namespace

Result<InputSpec> parse_npy(std::string_view bytes) {
  const auto cut = [] {
    return error(Fault::bad_file, say("The array is incomplete or damaged."),
                 say("Save it again with numpy.save."));
  };
  if (!bytes.starts_with("\x93NUMPY"))
    return error(Fault::bad_file, say("This is not a .npy or .npz file."),
                 say("Save the inputs with numpy.save or numpy.savez."));
  if (bytes.size() < 12) return cut();
  const bool first_version = bytes[6] == 1;
  const std::size_t start = first_version ? 10 : 12;
  const auto length = static_cast<std::size_t>(
      read_element(bytes.substr(8), first_version ? DType::uint16 : DType::uint32, 0));
  if (length > bytes.size() - start) return cut();
  const std::string_view header = bytes.substr(start, length);
  const std::string_view descr = header_value(header, "descr", '\'', '\'');
  const auto dtype = plain_type_in(header);
  if (!dtype)
    return error(Fault::bad_file,
                 say("The array's type {} is not a plain number.", printable(descr)),
                 say("Save floats, integers or booleans."));
  auto spec = parse_input(header_value(header, "shape", '(', ')'));
  if (!spec) return cut();
  spec->type.dtype = *dtype;

  const auto size = static_cast<std::size_t>(spec->type.bytes().value());
  const auto width = static_cast<std::size_t>(bits_of(*dtype).value() / 8);
  const std::string_view data = bytes.substr(start + length, size);
  if (data.size() != size) return cut();
  std::string values =
      header.contains("True") ? to_row_major(data, *spec->type.shape, width) : std::string(data);
  for (std::size_t at = 0; descr[1] == '>' && at < size; at += width)
    std::reverse(&values[at], &values[at] + width);
  spec->bytes = std::move(values);
  return spec;
}

Result<std::vector<InputSpec>> read_arrays(const std::filesystem::path& path) {
  LH_TRY(file, MappedFile::open(path));
  std::vector<InputSpec> arrays;
  if (!file.bytes().starts_with("PK")) {
    MappedFile::will_read(file.bytes());
    LH_TRY(array, parse_npy(file.bytes()));
    arrays.push_back(std::move(array));
    return arrays;
  }
  LH_TRY(archive, Archive::open(path));
  for (const std::string& name : archive.names()) {
    if (!name.ends_with(".npy")) continue;
    LH_TRY(bytes, archive.read(name, most_array_bytes));
    // Archives often hold labels and file names too. Those are an error only if an input needs
    // them.
    const bool other_type = bytes.starts_with("\x93NUMPY") && !plain_type_in(bytes);
    LH_TRY(array, other_type ? InputSpec{} : parse_npy(bytes));
    array.optional = true;
    array.name = name.substr(0, name.size() - 4);
    if (array.name.starts_with("arr_") && parse_integer(array.name.substr(4))) array.name.clear();
    arrays.push_back(std::move(array));
  }
  if (arrays.empty())
    return error(Fault::bad_file, say("The archive holds no NumPy arrays."),
                 say("Save the inputs with numpy.savez."));
  return arrays;
}

}  // namespace layerheat
