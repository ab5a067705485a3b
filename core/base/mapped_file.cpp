#include "core/base/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include "core/base/advice.h"

namespace layerheat {
namespace {

void advise(std::string_view part, int advice) {
  const auto offset =
      reinterpret_cast<std::uintptr_t>(part.data()) % static_cast<std::uintptr_t>(getpagesize());
  madvise(const_cast<char*>(part.data()) - offset, part.size() + offset, advice);
}

}  // namespace

Result<MappedFile> MappedFile::open(const std::filesystem::path& path) {
  const auto cannot_read = [](int code) {
    return error(Fault::bad_file,
                 say("The file cannot be read: {}.", std::generic_category().message(code)),
                 say("Check its name and permissions."));
  };
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return cannot_read(errno);
  const std::unique_ptr<const int, void (*)(const int*)> closer(
      &descriptor, [](const int* open) { close(*open); });
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return cannot_read(errno);
  if (S_ISDIR(status.st_mode))
    return error(Fault::bad_file, say("This is a folder."), advice::choose_file_inside());
  if (!S_ISREG(status.st_mode))
    return error(Fault::bad_file, say("This is a pipe or a device."),
                 say("Save the data to a file, and open that."));

  MappedFile file;
  file.size_ = static_cast<std::size_t>(status.st_size);
  if (file.size_ == 0) return file;
  void* start = mmap(nullptr, file.size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (start == MAP_FAILED) return cannot_read(errno);
  madvise(start, file.size_, MADV_RANDOM);
  file.data_ = {static_cast<char*>(start), [size = file.size_](char* data) { munmap(data, size); }};
  return file;
}

void MappedFile::will_read(std::string_view part) { advise(part, MADV_WILLNEED); }
void MappedFile::done_with(std::string_view part) { advise(part, MADV_DONTNEED); }

}  // namespace layerheat
