#pragma once

#include "frame/device_layouts.hpp"

namespace baton::device {

#include "post/layouts.h"

}  // namespace baton::device
