"""Run a user's code with a time limit, so that it can hang, crash or exit without harm.

- `watchdog` decides what has hung, and stops it within this process.
- `supervisor` runs functions in a child process, and says how that ended if it does.
- `child` is that process's main loop.
- `shipping` pickles a user's class or function for it.
"""
