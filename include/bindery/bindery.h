#pragma once

// The whole public API of the renderer.

#include <bindery/asset.h>
#include <bindery/emoji.h>
#include <bindery/error.h>
#include <bindery/file.h>
#include <bindery/layer.h>
#include <bindery/parts.h>
#include <bindery/raster_timing.h>
#include <bindery/render_job.h>
#include <bindery/renderer.h>
#include <bindery/scene.h>
#include <bindery/settings.h>
