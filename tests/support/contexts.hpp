#pragma once

// Our tests take their contexts from the harness that users get.
#include <baton/testing/gtest.hpp>
