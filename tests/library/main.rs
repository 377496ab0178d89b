//! The engines that need no glue, and the examples of pipe engines.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod c;
mod functions;
