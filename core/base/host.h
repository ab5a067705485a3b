// The processor that this program runs on, and its clock.
#pragma once

#include <functional>
#include <string>

namespace layerheat {

std::string cpu_name();
/// Returns the number of physical cores that this process may use.
int usable_cores();
/// Calls `work`, and returns the microseconds that it took by the steady clock.
double time_us(const std::function<void()>& work);
/// Returns freed memory to the system. A program with an allocator of its own replaces this.
void give_back_memory();

}  // namespace layerheat
