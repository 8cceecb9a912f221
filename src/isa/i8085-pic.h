/* The 8085's position-independent sites, which call data/runtime/pic/8085.s. */
#pragma once

#include "isa/pic.h"

extern const IsaPic i8085_pic;
