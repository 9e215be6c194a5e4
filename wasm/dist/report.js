export const statuses = ['optimal', 'converged', 'time-limit'];
