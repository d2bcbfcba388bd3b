#pragma once

// The whole binding kit. docs/kit.md is its manual.

#include <bindery/gpu/device.h>
#include <bindery/gpu/encoder.h>
#include <bindery/gpu/image_upload.h>
#include <bindery/gpu/readback.h>
#include <bindery/gpu/resource_table.h>
#include <bindery/gpu/surface.h>
#include <bindery/gpu/uniform_arena.h>
