#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/mapped_file.h"
#include "core/sources/aten/operators.h"

namespace layerheat::cli {

int put(const Arguments& arguments) {
  const auto file = MappedFile::open(arguments.models.at(0));
  return file ? write_output(arguments, file->bytes()) : print_error(file.error());
}

int list_without_rule(const Arguments& arguments) {
  std::string text;
  for (const std::string& op : arguments.operators) {
    if (!aten::has_rule(op)) text += op + '\n';
  }
  return write_output(arguments, text);
}

}  // namespace layerheat::cli
