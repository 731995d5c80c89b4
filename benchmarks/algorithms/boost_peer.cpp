#include "boost_peer.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <boost/compute/algorithm/copy_if.hpp>
#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/stable_sort_by_key.hpp>
#include <boost/compute/lambda.hpp>

namespace baton::bench::boost_peer {
namespace {

namespace peer = boost::compute;

// Boost's iterators do not keep their buffer alive.
struct Array {
  explicit Array(const Words& words) : buffer{words.native()}, size{words.size()} {}
  auto begin() const { return peer::make_buffer_iterator<cl_uint>(buffer, 0); }
  auto end() const { return peer::make_buffer_iterator<cl_uint>(buffer, size); }

  peer::buffer buffer;
  std::size_t size;
};

}  // namespace

void sort(compute::Queue& queue, const Words& keys, const Words& values) {
  peer::command_queue commands{queue.native()};
  const Array key_array{keys};
  const Array value_array{values};
  peer::stable_sort_by_key(key_array.begin(), key_array.end(), value_array.begin(), commands);
}

void exclusive_scan(compute::Queue& queue, const Words& input, const Words& output) {
  peer::command_queue commands{queue.native()};
  const Array from{input};
  const Array to{output};
  peer::exclusive_scan(from.begin(), from.end(), to.begin(), commands);
}

std::size_t keep_odd(compute::Queue& queue, const Words& input, const Words& output) {
  peer::command_queue commands{queue.native()};
  const Array from{input};
  const Array to{output};
  return peer::copy_if(from.begin(), from.end(), to.begin(), (peer::lambda::_1 & 1) != 0, commands)
      .get_index();
}

}  // namespace baton::bench::boost_peer
