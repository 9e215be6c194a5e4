export function isList(value) {
    return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}
/** An object whose properties are all there is to it, unlike an array, a Map or a Promise. */
export function isRecord(value) {
    return Object.prototype.toString.call(value) === '[object Object]';
}
