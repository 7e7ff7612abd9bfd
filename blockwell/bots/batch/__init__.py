"""The search that builds spins. It works on thousands of stacks at once, with numpy."""
