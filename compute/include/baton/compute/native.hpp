#pragma once

// The types behind cl_device_id, cl_mem and the rest, so that native handles need no OpenCL header.
// NOLINTBEGIN(bugprone-reserved-identifier)
struct _cl_platform_id;
struct _cl_device_id;
struct _cl_context;
struct _cl_command_queue;
struct _cl_mem;
struct _cl_program;
struct _cl_kernel;
struct _cl_event;
struct _cl_sampler;
// NOLINTEND(bugprone-reserved-identifier)
