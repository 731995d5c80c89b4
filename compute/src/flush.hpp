#pragma once

#include "opencl.hpp"

// NVIDIA makes a task of each flush, and starts no command that waited for a user event while it has a task
// left. A loop that flushed without a pause would so wait for ever, and these keep each thread to a safe
// pace.
namespace baton::compute {

/// Waits some microseconds first, if the thread is ahead of that pace.
void flush_at_pace(cl_command_queue queue);
/// For a poll, which will come again: does nothing if the thread is ahead.
void flush_if_due(cl_command_queue queue);

}  // namespace baton::compute
