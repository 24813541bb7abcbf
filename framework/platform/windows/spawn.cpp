#include "spawn.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace navkiln {
namespace {

// As the C runtime splits a command line: backslashes count double only before a quote.
std::wstring quoted(const std::string& word) {
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t letter : wide(word)) {
    if (letter == L'"') text.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, L'\\') + L'"';
}

Handle inheritable_copy(const Descriptor* file) {
  if (file == nullptr) return nullptr;
  HANDLE self = GetCurrentProcess();
  HANDLE copy = nullptr;
  check(DuplicateHandle(self, handle_of(*file), self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS));
  return owned(copy);
}

// Names the only handles that a new process inherits, since other threads spawn too.
class Inheritance {
 public:
  explicit Inheritance(const std::array<Handle, 3>& streams) {
    for (const Handle& stream : streams) {
      if (stream) handles_.push_back(stream.get());
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    bytes_.resize(size);
    check(InitializeProcThreadAttributeList(list(), 1, 0, &size));
    if (empty()) return;
    check(UpdateProcThreadAttribute(list(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                    static_cast<void*>(handles_.data()),
                                    handles_.size() * sizeof(HANDLE), nullptr, nullptr));
  }
  Inheritance(const Inheritance&) = delete;
  Inheritance& operator=(const Inheritance&) = delete;
  ~Inheritance() { DeleteProcThreadAttributeList(list()); }

  [[nodiscard]] bool empty() const { return handles_.empty(); }
  LPPROC_THREAD_ATTRIBUTE_LIST list() {
    return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(bytes_.data());
  }

 private:
  std::vector<HANDLE> handles_;
  std::vector<std::byte> bytes_;
};

}  // namespace

Descriptor nameless_file() {
  std::array<wchar_t, MAX_PATH> name{};
  check(GetTempFileNameW(std::filesystem::temp_directory_path().c_str(), L"nav", 0, name.data()) !=
        0);
  return descriptor_for(CreateFileW(name.data(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                                    CREATE_ALWAYS,
                                    FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

void rewind(const Descriptor& file) {
  check(SetFilePointerEx(handle_of(file), {}, nullptr, FILE_BEGIN));
}

Handle new_job(std::uint64_t seconds, std::uint64_t bytes) {
  constexpr std::uint64_t ticks_in_a_second = 10'000'000;
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{.ProcessMemoryLimit = bytes};
  auto& basic = limits.BasicLimitInformation;
  basic.PerProcessUserTimeLimit.QuadPart = static_cast<LONGLONG>(seconds * ticks_in_a_second);
  basic.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                     JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                     (seconds > 0 ? JOB_OBJECT_LIMIT_PROCESS_TIME : 0) |
                     (bytes > 0 ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0);
  Handle job = owned(CreateJobObjectW(nullptr, nullptr));
  check(SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                sizeof limits));
  return job;
}

// It starts suspended, so that its limits are in force before it runs.
Handle spawn(const Spawning& spawning) {
  std::wstring line;
  for (const std::string& word : spawning.command)
    line += (line.empty() ? L"" : L" ") + quoted(word);
  const std::array streams{inheritable_copy(spawning.input), inheritable_copy(spawning.output),
                           inheritable_copy(spawning.errors)};
  Inheritance inheritance(streams);
  STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start,
                                       .dwFlags = STARTF_USESTDHANDLES,
                                       .hStdInput = streams[0].get(),
                                       .hStdOutput = streams[1].get(),
                                       .hStdError = streams[2].get()},
                       .lpAttributeList = inheritance.list()};
  PROCESS_INFORMATION made{};
  check(CreateProcessW(nullptr, line.data(), nullptr, nullptr, inheritance.empty() ? FALSE : TRUE,
                       CREATE_SUSPENDED | DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                       nullptr, &start.StartupInfo, &made));
  Handle process = owned(made.hProcess);
  const Handle thread = owned(made.hThread);
  if (spawning.job != nullptr && AssignProcessToJobObject(spawning.job, made.hProcess) == FALSE) {
    TerminateProcess(made.hProcess, 1);
    throw_errno(EPERM);
  }
  if (spawning.processors != 0) SetProcessAffinityMask(made.hProcess, spawning.processors);
  ResumeThread(made.hThread);
  return process;
}

}  // namespace navkiln
