from channels import progress


def wait_for(count):
    return sorted(progress.get() for _ in range(count))
