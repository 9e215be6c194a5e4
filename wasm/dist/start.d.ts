export declare const code: object;
