#pragma once

// Under `ulimit -v`, what counts is the addresses that threads reserve, not the memory that they
// use.
namespace navkiln::cli {

// Lets threads share heaps, of which each reserves 64 MB. Call it before any thread starts.
void share_heaps_under_cap();

// As many of the threads as leave room for the work. 0 stands for every core, in both.
int threads_under_cap(int wanted);

}  // namespace navkiln::cli
