/* Which compiler built each file, with which options, and what is wrong with those. */
#ifndef PX_LISTINGS_ORIGINS_H
#define PX_LISTINGS_ORIGINS_H

#include "profile/listings/build.h"

/* Before units are merged: gives each its command and options. */
void px_bind_commands(px_build *build);
/* After: LLVM's remarks are taken for LLVM's, unless the build shows Fujitsu's clang mode. */
void px_settle_compilers(px_build *build);
/* The compiler whose directives the source has; PX_ANY_COMPILER if it has none, or those of several. */
px_compiler px_compiler_of_directives(const px_build *build);
/* For GCC and LLVM: warns of a build without optimisation, or for another CPU. */
void px_judge_commands(px_build *build);

#endif
